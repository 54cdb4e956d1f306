/** A program on the built library. It takes a call on each line of stdin, and answers with a line. */
const { openAccount, openBot } = require("../../dist/mod.cjs");

(process.argv[2] === "bot" ? openBot() : openAccount()).then(async (max) => {
  for await (const line of require("node:readline").createInterface(process.stdin)) {
    const answer = await max.call(...JSON.parse(line)).then(
      () => ({ status: 0, said: "" }),
      (error) => ({ status: error.exitCode, said: error.message }),
    );
    console.log(JSON.stringify(answer));
  }
  await max.close();
});
