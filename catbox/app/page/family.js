// The people whom the box knows.

import { connect } from "/static/box.js";
import { $ } from "/static/dom.js";
import { familyList } from "/static/family.js";

$("#family").append(familyList(connect()));
