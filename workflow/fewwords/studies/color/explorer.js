import { exploreFrontier } from "color/frontier";
import { exploreLanguages } from "color/languages";
import { languageMarks, wholeView } from "color/scatter";
import { data } from "color/systems";
import { byId } from "report/dom";
import { drawPlane, onResize } from "report/plane";

// The page opens with this plane, unless another study comes first.
const opening = byId("opening-plane");
if (opening) {
  const points = languageMarks.filter((mark) => !mark.kind.includes("added"));
  onResize(opening, () => drawPlane(opening, { ...wholeView(points), frontier: data.frontier, points }));
}
exploreLanguages();
exploreFrontier();
