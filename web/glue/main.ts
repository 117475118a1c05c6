import init, { startPage } from "./knownafter-app.js";

init()
  .then(startPage)
  .catch((error: unknown) => {
    document.body.textContent = `The playground could not start: ${String(error)}`;
  });
