/**
 * Loaded into `max` with --require. It numbers the steps that reach outside the process (SQL, files, sockets), and
 * spoils them from the one that FAULT names. FAULT_LOG gets a line for each step up to that one.
 */
"use strict";
const fs = require("node:fs");
const Module = require("node:module");
const { Socket } = require("node:net");
const { basename } = require("node:path");

const { kind, step, trail = [], lasting, backMs, inServer } = JSON.parse(process.env.FAULT);
const log = fs.openSync(process.env.FAULT_LOG, "w");
const SQLITE_TEXTS = {
  full: "database or disk is full",
  busy: "database is locked",
  damaged: "database disk image is malformed",
};

/** A server's steps count from its first client. */
let counting = !inServer;
let steps = 0;
let chosen = step ?? Infinity;
let struckPlace;
/** One statement run for a hundred rows is one step. */
const repeated = new Set();

const now = Date.now;
Date.now = () => now() - (kind === "clock" && steps >= chosen ? backMs : 0);

/** Says whether this step fails. `kinds` are the faults that it can meet. */
function fails(place, what, kinds) {
  if (!counting) return false;
  if (steps < chosen && !repeated.has(place + what)) {
    if (/^(COMMIT|send|receive)/.test(what)) repeated.clear();
    else repeated.add(place + what);
    const name = `${place}: ${what}`;
    fs.writeSync(log, `${JSON.stringify({ name, kinds })}\n`);
    if (name.includes(trail[0]) && trail.shift() && trail.length === 0) chosen = steps + 1;
    if (++steps < chosen) return false;
    if (kind === "kill") process.kill(process.pid, "SIGKILL");
    struckPlace = place;
    return kinds.includes(kind) && kind !== "clock";
  }
  const stillBroken = kind === "full" || (place === struckPlace && (kind === "busy" || kind === "damaged"));
  return lasting && steps >= chosen && stillBroken && kinds.includes(kind);
}

function faulty(DatabaseSync) {
  return class extends DatabaseSync {
    constructor(path) {
      super(path);
      this.place = basename(path);
    }

    meet(sql) {
      if (this.place.includes(".lock") || /^(ROLLBACK|PRAGMA (?!user_version|journal_mode))/.test(sql)) return;
      const kinds = ["damaged"];
      if (!/^(SELECT|WITH|PRAGMA|BEGIN)/.test(sql)) kinds.push("full");
      if (/^BEGIN/.test(sql) || (kinds.includes("full") && !this.isTransaction)) kinds.push("busy");
      // Dying anywhere inside a transaction comes to the same as dying before its commit.
      if (/^COMMIT/.test(sql) || kinds.includes("busy")) kinds.push("kill", "clock");
      if (fails(this.place, sql.replace(/\s+/g, " ").slice(0, 60), kinds)) throw new Error(SQLITE_TEXTS[kind]);
    }

    exec(sql) {
      this.meet(sql);
      return super.exec(sql);
    }

    prepare(sql) {
      const statement = super.prepare(sql);
      const call = (method) => (...values) => (this.meet(sql), statement[method](...values));
      return Object.fromEntries(["run", "get", "all", "iterate"].map((method) => [method, call(method)]));
    }
  };
}

function wrap(object, method, around) {
  const original = object[method];
  object[method] = function (...values) {
    return around.call(this, () => original.apply(this, values), ...values);
  };
}

wrap(Module, "_load", (load, name) => name === "node:sqlite" ? { DatabaseSync: faulty(load().DatabaseSync) } : load());
wrap(process, "dlopen", (load, addon) => {
  load();
  const { DatabaseSync } = addon.exports;
  if (DatabaseSync) addon.exports = { ...addon.exports, DatabaseSync: faulty(DatabaseSync) };
});

for (const method of ["mkdirSync", "openSync", "writeFileSync", "fsyncSync", "renameSync"]) {
  wrap(fs, method, (go, target, flags) => {
    const isOurs = typeof target === "number" ? target > 2 : String(target).startsWith(process.env.HOME);
    const needsRoom = method === "mkdirSync" ? !fs.existsSync(target) : method !== "openSync" || /[wa]/.test(flags);
    const place = typeof target === "number" ? "file" : basename(String(target)).replace(/\.\d+\./, ".");
    if (!isOurs || !needsRoom || !fails(place, method, ["kill", "full"])) return go();
    throw Object.assign(new Error(`ENOSPC: no space left on device, ${method}`), { code: "ENOSPC" });
  });
}

for (const [method, what] of [["_writeGeneric", "send"], ["push", "receive"]]) {
  wrap(Socket.prototype, method, function (go, first) {
    const place = this.remotePort ? "MAX" : this.server ? "client" : undefined;
    if (place === "client") counting = true;
    if (!place || first === null || !fails(place, what, ["kill", "drop", "clock"])) return go();
    this.destroy(Object.assign(new Error("read ECONNRESET"), { code: "ECONNRESET" }));
  });
}
