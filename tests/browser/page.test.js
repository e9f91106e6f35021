// The board page, used as a player would use it, in the host that HOST names. test_page.py runs
// this. The files run in one process, so that they share a browser and a server.
import "./fitting.js";
import "./keeping.js";
import "./agreeing.js";
import "./tapping.js";
import "./coaching.js";
