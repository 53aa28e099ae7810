// CodinGame gives a JavaScript bot these globals, and Node does not. NODE_OPTIONS loads this first.

const { readSync } = require("node:fs");

const chunk = Buffer.alloc(4096);
let unread = "";

/** The next line of standard input, without its end. It blocks. */
globalThis.readline = () => {
  while (!unread.includes("\n")) {
    const size = readSync(0, chunk);
    if (!size) process.exit();
    unread += chunk.toString("latin1", 0, size);
  }
  const line = unread.slice(0, unread.indexOf("\n"));
  unread = unread.slice(line.length + 1);
  return line;
};
globalThis.print = console.log;
globalThis.printErr = console.error;
