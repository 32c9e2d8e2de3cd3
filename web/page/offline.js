// Registers the service worker (see ../sw.js), and offers its updates.
import { notify } from "./dom.js";

/** @param {() => void} writeAddress */
export async function goOffline(writeAddress) {
  if (BUILD.singleFile) return;
  try {
    watchForUpdates(await navigator.serviceWorker.register("sw.js", { updateViaCache: "none" }), writeAddress);
  } catch {
    // There are no service workers over plain HTTP or with storage blocked. The
    // page works without one.
  }
}

/**
 * @param {ServiceWorkerRegistration} registration
 * @param {() => void} writeAddress
 */
function watchForUpdates(registration, writeAddress) {
  const reload = () => {
    writeAddress();
    location.reload();
  };
  const workers = navigator.serviceWorker;
  let accepted = false;
  const update = () => {
    accepted = true;
    if (registration.waiting) registration.waiting.postMessage("take over");
    else reload(); // Another tab has taken the update already.
  };
  const offer = () => accepted || notify("A new version is ready. Your inputs are kept.", "Update", update);
  // A first install waits for a moment too, with no active worker before it.
  const offerIfWaiting = () => registration.waiting && registration.active && offer();
  const watchInstall = () => registration.installing?.addEventListener("statechange", offerIfWaiting);

  registration.onupdatefound = watchInstall;
  watchInstall();
  offerIfWaiting();
  workers.oncontrollerchange = () => (accepted ? reload() : workers.controller?.postMessage("which release?"));
  workers.onmessage = ({ data }) => data.release !== document.documentElement.dataset.release && offer();
  // A tab that stays open never navigates, which is when browsers look.
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
}
