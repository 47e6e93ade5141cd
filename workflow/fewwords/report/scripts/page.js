// Starts all that is not a study's explorer.

import { filterClaims } from "report/claims";
import { byId, onClick } from "report/dom";
import "report/figures";
import "report/navigation";
import "report/printing";
import "report/tables";

onClick(".close-dialog", (clicked) => clicked.closest("dialog").close());
if (byId("all-claims")) filterClaims(byId("all-claims"));
