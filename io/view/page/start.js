async function start() {
  if (!window.DecompressionStream) {
    byId('notice').textContent = 'This page needs Chrome 99, Firefox 113, Safari 16.4 or later.';
    return;
  }
  const scene = await loadScene();
  const shown = new Visibility(scene);
  const stage = new Stage(scene, shown);
  const selection = new Selection(scene, shown, stage);
  const heat = new HeatMap(scene, shown, stage.pitch);
  const replay = scene.replay && new Replay(scene, shown, stage);
  stage.overlays = [
    (context, camera) => heat.draw(context, camera),
    (context, camera) => drawCellNames(context, camera, scene, shown, stage.pitch),
    (context, camera) => selection.draw(context, camera),
    (context, camera) => drawMarkers(context, camera, scene, shown, selection.marker),
    (context, camera) => replay?.draw(context, camera),
    (context, camera) => showRuler(scene, camera),
  ];
  watchPointers(stage, place => hover(scene, shown, stage.camera, place),
                place => selection.choose(pick(scene, shown, stage.camera, place)));
  watchKeysAndButtons(stage, () => selection.clear());

  showTotals(scene);
  setUpSearch(scene, selection);
  listViolations(scene, shown, selection);
  listChanges(scene, selection);
  drawPassChart(scene.passes);
  new Toggles(scene, shown, () => {
    heat.update();
    stage.restyle();
  });
}
