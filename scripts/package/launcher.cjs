#!/usr/bin/env node
/**
 * Starts `max`. On Node, resolving and compiling the build's many small files would take as long as all the rest of a
 * command. So they are loaded directly, and their bytecode is kept in cache/ beside them, as Python does.
 */
"use strict";
const fs = require("node:fs");

// The build puts a hash of all its files into the entry's name, so bytecode can never belong to an older source.
// The server runs under a V8 flag, and V8 refuses bytecode that was made under other flags.
const cacheFolder = `${__dirname}/cache/${process.version}-${process.arch}-${process.execArgv.length}-main.cjs`;
const modules = new Map();
const scripts = [];

/** Bytecode covers only the functions that have run, so a command that is new here adds to that of older files too. */
function saveBytecode() {
  try {
    if (scripts.every(({ cachedBytes }) => cachedBytes > 0)) return;
    // Nobody else may supply code to the owner of an installation, or leave files there.
    if (process.getuid && fs.statSync(__dirname).uid !== process.getuid()) return;
    fs.mkdirSync(cacheFolder, { recursive: true, mode: 0o755 });
    for (const { path, script, cachedBytes } of scripts) {
      const bytecode = script.createCachedData();
      if (bytecode.length <= cachedBytes) continue;
      fs.writeFileSync(`${path}.${process.pid}`, bytecode, { mode: 0o644 });
      fs.renameSync(`${path}.${process.pid}`, path);
    }
  } catch {
    // A read-only installation only starts more slowly.
  }
}

function load(name) {
  if (!name.startsWith("./")) return require(name);
  if (modules.has(name)) return modules.get(name).exports;
  const [filename, cachePath] = [__dirname + name.slice(1), cacheFolder + name.slice(1)];
  const source = `(function (module, exports, require, __filename, __dirname) {${
    fs.readFileSync(filename, "utf8")
  }\n})`;
  const cachedData = fs.existsSync(cachePath) ? fs.readFileSync(cachePath) : undefined;
  const script = new (require("node:vm").Script)(source, { filename, cachedData });
  const cachedBytes = cachedData && !script.cachedDataRejected ? cachedData.length : 0;
  scripts.push({ path: cachePath, script, cachedBytes });
  const module = { exports: {} };
  modules.set(name, module);
  script.runInThisContext()(module, module.exports, load, filename, __dirname);
  return module.exports;
}

if ("Deno" in globalThis) require("./main.cjs");
else {
  process.on("exit", saveBytecode);
  load("./main.cjs");
}
