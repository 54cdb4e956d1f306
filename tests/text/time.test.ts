import fc from "fast-check";
import assert from "node:assert/strict";
import { test } from "node:test";
import { HOUR, isoTime, parseDuration, parseTime } from "../../core/text/time.ts";

process.env.TZ = "Asia/Kathmandu";
const now = Date.parse("2026-12-31T12:00:00+05:45");

test("a time is read in each way that people type it, and is local without an offset", () => {
  const spellings = {
    "2026-12-31T14:30": "2026-12-31T14:30:00+05:45",
    "2026-12-31 14:30:05": "2026-12-31T14:30:05+05:45",
    "2026-12-31T14:30:00.25Z": "2026-12-31T14:30:00.250Z",
    "2026-12-31T14:30-0330": "2026-12-31T14:30:00-03:30",
    "2026-12-31T14:30+03": "2026-12-31T14:30:00+03:00",
    "2026-12-31": "2026-12-31T00:00:00+05:45",
    "31.12.2026 14:30": "2026-12-31T14:30:00+05:45",
    "1.2.2026, 9:05": "2026-02-01T09:05:00+05:45",
    "Today": "2026-12-31T00:00:00+05:45",
    "вчера": "2026-12-30T00:00:00+05:45",
    "yesterday 18:00": "2026-12-30T18:00:00+05:45",
    "завтра 9:00": "2027-01-01T09:00:00+05:45",
    "9:00": "2026-12-31T09:00:00+05:45",
    "2h": "2026-12-31T10:00:00+05:45",
    "1h30m": "2026-12-31T10:30:00+05:45",
  };
  for (const [typed, meant] of Object.entries(spellings)) {
    assert.equal(parseTime(typed, { now }), Date.parse(meant), typed);
  }
  assert.equal(parseTime("2h", { now, future: true }), now + 2 * HOUR);
});

test("what is no time, or could be two, is not guessed", () => {
  for (
    const typed of ["", "soon", "01/02/2026", "31.02.2026", "2026-13-01", "2026-12-31 24:00", "1.2.26", "30", "-2h"]
  ) {
    assert.equal(parseTime(typed, { now }), undefined, typed);
  }
  assert.equal(parseDuration("99999999d"), undefined);
});

test("a printed time reads back as the same instant", () => {
  fc.assert(
    fc.property(fc.integer({ min: 86_400_000, max: 4_000_000_000_000 }), (time) => {
      assert.match(isoTime(time), /[+-]\d\d:\d\d$/);
      assert.equal(parseTime(isoTime(time)), time);
    }),
    { seed: 1 },
  );
});
