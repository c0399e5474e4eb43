// node sharp.js convolve|resize FROM TO: one of the benchmark's jobs over a folder of JPEGs, with sharp.
const fs = require("fs");
const os = require("os");
const sharp = require("sharp");

const [job, from, to] = process.argv.slice(2);
const names = fs.readdirSync(from);
const options = {
  convolve: { width: 3, height: 3, kernel: [-1, -1, -1, -1, 16, -1, -1, -1, -1] },
  resize: { width: 1024 },
};

async function work() {
  for (let name; (name = names.pop()); ) {
    await sharp(`${from}/${name}`)
      [job](options[job])
      .keepIccProfile()
      .jpeg({ quality: 90, chromaSubsampling: "4:2:0", optimiseCoding: false })
      .toFile(`${to}/${name}`);
  }
}

// A file to a thread, and one to spare, was its fastest arrangement.
sharp.concurrency(1);
sharp.cache(false);
for (let i = 0; i <= os.availableParallelism(); i++) work();
