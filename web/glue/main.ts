import init from "./knownafter-app.js";

init().catch((error: unknown) => {
  document.body.textContent = `The playground could not start: ${String(error)}`;
});
