// Calls functions of the page's solo rating, from standard input to standard output, in JSON.

import { json } from "node:stream/consumers";
import "./page-with-ladder.js";
import * as rule from "../../games/static/play/solo-rating.js";

const exported = { ...rule };
const calls = await json(process.stdin);
const answers = calls.map(([name, ...values]) =>
  values.length ? exported[name](...values) : exported[name],
);
console.log(JSON.stringify(answers));
