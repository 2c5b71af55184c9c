// An export replaces this file with a list of just the families that it needs.

import { golf } from "./golf/golf.js";
import { pyramid } from "./pyramid/pyramid.js";

/** @type {import("./types.js").Families} */
export const FAMILIES = { golf, pyramid };
