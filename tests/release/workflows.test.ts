import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { parse } from "yaml";

interface Job {
  needs?: string[];
  permissions?: Record<string, string>;
  steps?: { uses?: string; run?: string }[];
  strategy?: { matrix: { include: { target: string; system: string }[] } };
}

const read = (path: string) => readFileSync(path, "utf8");
const workflow = (name: string): { permissions: Job["permissions"]; jobs: Record<string, Job> } =>
  parse(read(`.github/workflows/${name}`));

const workflows = readdirSync(".github/workflows").map(workflow);
const { publish, ...earlier } = workflow("release.yml").jobs as Record<string, Required<Job>> & {
  publish: Required<Job>;
};
const commandsOf = ({ steps = [] }: Job) => steps.flatMap(({ run }) => run ?? []);

describe("P26 the release", () => {
  it("publishes a tarball that was made earlier, with provenance and without its scripts", () => {
    const calls = commandsOf(publish).filter((command) => /\bnpm\b/.test(command));
    assert.equal(calls.length, 1);
    assert.match(calls[0]!, /^npm publish \S+\.tgz (?=.*--provenance)(?=.*--ignore-scripts)/);
  });

  it("publishes from a job that has no checkout, installs nothing and runs no dependency's code", () => {
    const actions = publish.steps.flatMap(({ uses }) => uses?.split("@")[0] ?? []);
    assert.deepEqual(actions, ["actions/setup-node", "actions/download-artifact", "actions/attest-build-provenance"]);
    for (const command of commandsOf(publish)) {
      assert.match(command, /^(sha256sum|npm publish|gh release create) [^\n;&`(]*$/);
    }
  });

  it("lets no other job write or sign, and stores no secret", () => {
    const grants = workflows.flatMap(({ permissions, jobs: { publish: _, ...jobs } }) => [
      permissions,
      ...Object.values(jobs).map((job) => job.permissions ?? permissions),
    ]);
    for (const grant of grants) assert.ok(Object.values(grant!).every((level) => level === "read"));
    assert.equal(publish.permissions["id-token"], "write");
    assert.doesNotMatch(read(".github/workflows/release.yml"), /secrets\./);
  });

  it("waits for the tests, and for each binary's demo on its own system", () => {
    assert.deepEqual(publish.needs, Object.keys(earlier));
    assert.ok(commandsOf(earlier.binary!).some((command) => command.includes("check:binary")));
    const { include } = earlier.binary!.strategy.matrix;
    assert.equal(new Set(include.map(({ target }) => target)).size, 6);
    for (const { target, system } of include) {
      const arm = system.startsWith("macos") ? !system.endsWith("-intel") : system.endsWith("-arm");
      assert.equal(`${system.split("-")[0]!.replace("ubuntu", "linux")}-${arm ? "arm64" : "x64"}`, target);
    }
  });

  it("pins each action to a commit and each dependency to a version", () => {
    const steps = workflows.flatMap(({ jobs }) => Object.values(jobs)).flatMap(({ steps = [] }) => steps);
    for (const { uses } of steps) if (uses) assert.match(uses, /@[0-9a-f]{40}$/);
    const { dependencies, devDependencies, optionalDependencies } = JSON.parse(read("package.json"));
    for (const version of Object.values<string>({ ...dependencies, ...devDependencies, ...optionalDependencies })) {
      assert.match(version, /^\d+\.\d+\.\d+$/);
    }
  });
});
