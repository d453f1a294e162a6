// Prints each error that the Khronos validator finds in the files that are named, and then how many it read.
const { readFileSync } = require("fs");
const { validateBytes } = require("gltf-validator");

(async () => {
  const files = process.argv.slice(2);
  for (const file of files) {
    const { issues } = await validateBytes(new Uint8Array(readFileSync(file)));
    for (const { severity, code, pointer } of issues.messages) {
      if (severity === 0) console.log(`${file}: ${code} at ${pointer}`);
    }
  }
  console.log(`${files.length} read`);
})();
