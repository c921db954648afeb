#include "tools/run_picture.hpp"

#include "io/nets/net_list.hpp"
#include "io/text/text_file.hpp"
#include "io/view/grid_scene.hpp"
#include "io/view/picture_file.hpp"
#include "router/model/errors.hpp"

namespace mikami {

void addReplayOption(Command& command, std::optional<std::string>& net) {
  command
      .text(
          "--replay", [&net](const std::string& name) { net = name; },
          "Have the page play the probes of this net's searches, level by level")
      .valueName("NET");
}

Design readBase(const DesignPaths& inputs, const std::filesystem::path& base,
                const Design& design) {
  Design earlier = readDesign({inputs.lefs, base, {}}).design;
  if (earlier.tech.unitsPerMicron != design.tech.unitsPerMicron) {
    throw InputError(base.string() + ": its UNITS are not those of the design");
  }
  return earlier;
}

NetId RunPicture::chooseReplayed(const Design& design, const std::string& name) {
  if (file_.empty() || view::pictureFormatOf(file_) != view::PictureFormat::kPage) {
    throw InputError("--replay: it needs a picture whose name ends in .html");
  }
  const NetId net{netNames(design).find(name)};
  if (net == NetId::kNone) throw InputError("--replay: unknown net " + shown(name));
  recorder_ = std::make_unique<ReplayRecorder>(net);
  return net;
}

void RunPicture::notePass(const Progress& progress) {
  passes_.push_back({std::string(progress.stage), progress.violations});
}

void RunPicture::write(view::Scene scene) {
  scene.passes = passes_;
  if (recorder_) {
    NetReplay replay = recorder_->replay();
    if (replay.searches.empty()) {
      console_.warn("--replay: no search was made for the net, so there is nothing to play");
    } else {
      scene.replay = scene.isGrid ? view::inLayout(std::move(replay)) : std::move(replay);
    }
  }
  view::writePicture(file_, scene);
  console_.info("wrote " + file_.string() + ": " + scene.verdict);
}

}  // namespace mikami
