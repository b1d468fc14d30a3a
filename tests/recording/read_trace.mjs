// SPDX-License-Identifier: MIT
// Prints the threads and slices that Chrome DevTools' trace engine finds in a trace.
import fs from 'node:fs';

const [engine, path] = process.argv.slice(2);
globalThis.DOMRect = class {};
const Trace = await import(`${engine}/models/trace/trace.js`);

const model = Trace.TraceModel.Model.createWithAllHandlers();
await model.parse(JSON.parse(fs.readFileSync(path, 'utf8')).traceEvents);

const describe = node => [node.entry.name, node.entry.dur, node.children.map(describe)];
const threads = {};
for (const { threads: ofProcess } of model.parsedTrace().data.Renderer.processes.values()) {
  for (const { name, tree } of ofProcess.values())
    threads[name] = [...(tree?.roots ?? [])].map(describe);
}
console.log(JSON.stringify(threads));
