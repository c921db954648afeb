"""Uses the pages that $MIKAMI writes as a reader would."""

import unittest

from browser import Browser
from selenium.webdriver import Keys
from support import LEFS, MARKUP, SHORTED_B, STRAIGHT_A, STRAIGHT_B, CommandTest, crossing

DETOUR_B = "+ ROUTED M2 ( 23100 270 ) ( * 10000 ) ( 25100 * ) ( * 20000 ) ( 23100 * ) ( * 29670 )"


class PageTest(CommandTest):
    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.driver.quit)

    def tearDown(self) -> None:
        self.assertEqual(self.browser.console(), [])

    def show(self, *arguments: str, code: int = 0) -> None:
        self.mikami(*arguments, "page.html", code=code)
        self.browser.open(self.folder / "page.html")

    def view(self, design: str, *options: str) -> None:
        self.write("r.def", design)
        self.show("view", *LEFS, "--def", "r.def", *options, "-o")

    def route(self, *options: str, code: int = 0) -> None:
        self.show(
            "route", *LEFS, "--def", "placed.def", "-o", "r.def", *options, "--view", code=code
        )

    def assert_middle(self, x: float, y: float) -> None:
        for shown, expected in zip(self.browser.position(), (x, y), strict=True):
            self.assertAlmostEqual(shown, expected, delta=0.1)

    def test_every_toggle_changes_the_picture_and_restores_it(self) -> None:
        self.route()
        self.assertEqual(self.browser.find("#verdict").text, "clean")
        first = self.browser.picture()
        toggles = [f"#features [name={name}]" for name in ("wire", "via", "cell", "pin", "power")]
        for toggle in ["#layers [name='2']", "#layers [name='4']", "[name=congestion]", *toggles]:
            with self.subTest(toggle):
                self.browser.click(toggle)
                self.assertNotEqual(self.browser.picture(), first)
                self.browser.click(toggle)
                self.assertEqual(self.browser.picture(), first)

    def test_a_route_has_its_curve_of_conflicts(self) -> None:
        self.route()
        self.assertIn("L", self.browser.find("#passes .conflicts").get_attribute("d") or "")
        self.browser.find("#passes").click()
        self.assertRegex(self.browser.find("#pass-readout").text, r"^Pass \d+, \w+: \d+ ")

    def test_a_search_selects_the_net_and_moves_to_it(self) -> None:
        self.view(crossing("bus\\[3\\]", STRAIGHT_A, STRAIGHT_B))
        self.browser.search("BUS[3")
        self.assertEqual(self.browser.find("#selection-name").text, "bus\\[3\\]")
        self.assertEqual(self.browser.find("#selection-facts").text, "2 pins · 29.4 µm · 0 vias")
        self.assert_middle(23.1, 14.97)
        highlighted = self.browser.picture()
        self.browser.click("#deselect")
        self.assertNotEqual(self.browser.picture(), highlighted)

    def test_a_click_on_a_violation_moves_there(self) -> None:
        self.view(crossing("b", STRAIGHT_A, SHORTED_B))
        self.assertEqual(self.browser.texts("#violations button"), ["Short\nM3\nnet:a net:b"])
        self.assert_middle(15, 15)
        self.browser.click("#violations button")
        self.assert_middle(23.1, 2.97)
        self.assertIn("Short", self.browser.find("#tooltip").text)

    def test_markup_in_a_name_stays_text(self) -> None:
        self.view(crossing(MARKUP, STRAIGHT_A, SHORTED_B))
        self.browser.search(MARKUP)
        self.browser.pointer().perform()
        for place in ("#title", "#matches", "#selection-name", "#violations", "#tooltip"):
            self.assertIn(MARKUP, self.browser.find(place).text)
        self.assertIn(MARKUP, self.browser.driver.title)
        self.assertEqual(self.browser.texts("b"), [])

    def test_hover_names_a_wire_and_a_click_selects_its_net(self) -> None:
        self.view(crossing("b", STRAIGHT_A, STRAIGHT_B), "--region", "22.1", "5", "24.1", "7")
        self.browser.pointer().perform()
        self.assertIn("b\nM2 wire 29.4 µm", self.browser.find("#tooltip").text)
        self.browser.pointer().click().perform()
        self.assertEqual(self.browser.find("#selection-name").text, "b")

    def test_a_drag_pans_and_the_wheel_zooms(self) -> None:
        self.view(crossing("b", STRAIGHT_A, STRAIGHT_B))
        grabbed = self.browser.position(-100, 50)
        self.browser.pointer(-100, 50).click_and_hold().move_by_offset(100, -50).release().perform()
        self.assert_middle(*grabbed)
        reach = self.browser.position(200, 0)[0] - grabbed[0]
        self.browser.turn_wheel(-400)
        self.assert_middle(*grabbed)
        self.assertLess(self.browser.position(200, 0)[0] - grabbed[0], reach / 2)

    def test_the_heat_map_gives_the_share_of_tracks_in_use(self) -> None:
        # Every second track of M3, whose pitch is 0.18 microns.
        comb = " NEW ".join(f"M3 ( 0 {y} ) ( 30000 * )" for y in range(90, 30000, 360))
        self.view(crossing("b", f"+ ROUTED {comb}", ""))
        self.browser.click("[name=congestion]")
        self.assertIn(self.browser.find("#heat-peak").text, ("50%", "60%"))

    def test_a_base_gives_the_wires_added_and_removed(self) -> None:
        self.write("base.def", crossing("b", STRAIGHT_A, STRAIGHT_B))
        self.view(crossing("b", STRAIGHT_A, DETOUR_B), "--base", "base.def")
        self.assertEqual(self.browser.texts("#changes button"), ["b\n+14 µm, \u221210 µm"])
        with_changes = self.browser.picture()
        self.browser.click("[name=changes]")
        self.assertNotEqual(self.browser.picture(), with_changes)

    def test_an_eco_shows_what_it_changed(self) -> None:
        self.write("changed.def", crossing("b", STRAIGHT_A, ""))
        self.show("eco", *LEFS, "--def", "changed.def", "-o", "r.def", "--view")
        self.assertRegex(self.browser.find("#changes").text, r"^b\n\+29\.\d µm$")

    def test_a_replay_steps_from_the_window_through_the_levels_to_the_path(self) -> None:
        self.write("placed.def", crossing("b", "", ""))
        self.route("--replay", "b")
        self.assertIn("The window is", self.browser.find("#replay-caption").text)
        self.assertAlmostEqual(self.browser.position()[0], 23.1, delta=0.3)
        window = self.browser.picture()
        self.browser.click("#replay-on")
        self.assertRegex(self.browser.find("#replay-caption").text, r"^Level 1: columns")
        first_level = self.browser.picture()
        self.browser.find("#replay-step").send_keys(Keys.END)
        self.browser.settle()
        self.assertIn("The crossing", self.browser.find("#replay-caption").text)
        self.assertEqual(len({window, first_level, self.browser.picture()}), 3)

    def test_the_replay_of_an_open_net_starts_at_the_search_that_failed(self) -> None:
        wall = [f"- LAYER M{layer} RECT ( 0 15000 ) ( 30000 16000 ) ;" for layer in range(1, 7)]
        blockages = "\n".join(["BLOCKAGES 6 ;", *wall, "END BLOCKAGES"])
        self.view(crossing("b", STRAIGHT_A, "", blockages), "--replay", "b", "--layers", "M2:M3")
        self.browser.find("#replay-step").send_keys(Keys.END)
        self.assertIn("No path", self.browser.find("#replay-caption").text)

    def test_a_grid_is_measured_in_cells(self) -> None:
        self.write("g.grid", "3 3 0 0\n" + "1 1 1\n" * 6)
        self.write("g.nl", "1\n7 1 0 1 1 2 1\n")
        self.write("g.route", "1\n7\n1 0 1\n1 1 1\n1 2 1\n0\n")
        self.show("view", "--grid", "g.grid", "--netlist", "g.nl", "--route", "g.route", "-o")
        self.assertEqual(self.browser.position(), [1, 1])
        self.assertIn("7\nlayer 1 wire 2 cells", self.browser.find("#tooltip").text)

    def test_the_classic_search_crosses_between_the_pins(self) -> None:
        self.write("g.grid", "9 9 0 0\n" + "1 1 1 1 1 1 1 1 1\n" * 18)
        self.write("g.nl", "2\n1 1 0 0 1 8 0\n2 1 2 2 1 6 7\n")
        grid = ["--grid", "g.grid", "--netlist", "g.nl"]
        self.show("view", *grid, "--replay", "2", "--search", "mikami", "-o")
        self.browser.find("#replay-step").send_keys(Keys.END)
        self.assertRegex(self.browser.find("#replay-caption").text, r"layer 1 at \((2, 7|6, 2)\)")


if __name__ == "__main__":
    unittest.main()
