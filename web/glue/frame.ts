// Runs in the widget's frame. The other end is embed.ts.
import init, { startWidget } from "./knownafter-app.js";
import type { Greeting } from "./messages.js";

const loaded = init();

/** The first height tells the host that there is something to show in place of its code block. */
function reportHeights(port: MessagePort): void {
  let reported = 0;
  const report = (): void => {
    const height = Math.ceil(document.querySelector("main[aria-busy=false]")?.getBoundingClientRect().height ?? 0);
    if (height !== reported) port.postMessage((reported = height));
  };
  new ResizeObserver(report).observe(document.body);
  // Browsers hold back resize observers in a frame that is out of sight.
  new MutationObserver(report).observe(document.body, { subtree: true, childList: true, attributeFilter: ["aria-busy"] });
}

addEventListener("message", function greet({ source, data, ports: [port] }: MessageEvent<Partial<Greeting> | null>) {
  const settings = data?.knownafter;
  if (source !== parent || !settings || !port) return;
  removeEventListener("message", greet);

  port.onmessage = ({ data: theme }: MessageEvent<string>) => (document.documentElement.dataset.theme = theme);
  reportHeights(port);
  loaded.then(() => startWidget(settings)).catch(reportError);
});
