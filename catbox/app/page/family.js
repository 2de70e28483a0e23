// The people whom the box knows.

import { connect } from "/static/box.js";
import { $, section } from "/static/dom.js";
import { familyList, othersList } from "/static/family.js";

const box = connect();

$("#family").append(familyList(box));
box.on("family", () => section($("#others"), othersList(box)));
