// The book's button to print it.

import { byId } from "../app/dom.js";

byId("print").onclick = () => print();
