// A page that holds the ladder which node.py passes in.

globalThis.document = { querySelector: () => ({ textContent: process.env.LADDER }) };
