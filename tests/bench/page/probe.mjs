// What the benchmark adds to a page and its workers. It wraps the browser's own functions, so the
// product needs no hooks. Times are on one clock for all threads.

/** Runs in each worker. It notes on every message when the last fit was taken up. */
function probe_worker() {
  const now = () => performance.timeOrigin + performance.now();
  const { instantiate } = WebAssembly;
  const post = self.postMessage.bind(self);
  let memory, began;
  WebAssembly.instantiate = async (...given) => {
    const instance = await instantiate(...given);
    memory = Object.values(instance.exports).find((each) => each instanceof WebAssembly.Memory);
    return instance;
  };
  // A request's first byte is its lane, as is a reply's fifth. The first lane is the fit's.
  addEventListener('message', ({ data }) => data.parcel?.[0][0] === 0 && (began = now()));
  self.postMessage = (message, transfer) =>
    post(
      { ...message, probe: { began, ended: now(), bytes: memory?.buffer.byteLength } },
      transfer,
    );
}

/** Runs in the page, and leaves its findings in `probe`. */
function probe_page(worker_source) {
  const now = () => performance.timeOrigin + performance.now();
  const probe = (window.probe = { frames: [], fit: {}, results: 0, workers: new Map() });

  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...given) => {
    const instance = await instantiate(...given);
    const all = Object.values(instance.exports);
    probe.memory ??= all.find((each) => each instanceof WebAssembly.Memory);
    return instance;
  };

  const address_of = URL.createObjectURL;
  URL.createObjectURL = (blob) =>
    address_of(
      blob.type === 'text/javascript' ? new Blob([`(${worker_source})();`, blob], blob) : blob,
    );

  window.Worker = class extends Worker {
    postMessage(message, transfer) {
      if (message.parcel?.[0][0] === 0) probe.fit = { sent: now() };
      super.postMessage(message, transfer);
    }

    set onmessage(listener) {
      super.onmessage = (event) => {
        const { fit } = probe;
        const { began, ended, bytes } = event.data.probe;
        delete event.data.probe;
        listener(event);
        probe.workers.set(this, bytes);
        if (began >= fit.sent - 1) fit.began = began;
        if (event.data.parcel?.[0][4] === 0) Object.assign(fit, { ended, received: now() });
      };
    }

    terminate() {
      probe.workers.delete(this);
      super.terminate();
    }
  };

  // The picture is whole after the first frame from the result on that asks for no other.
  let requests = 0;
  let result_is_in = false;
  const request_frame = requestAnimationFrame;
  window.requestAnimationFrame = (callback) => {
    ++requests;
    return request_frame((time) => {
      const [start, before] = [now(), requests];
      callback(time);
      probe.frames.push({ start, end: now() });
      if (!result_is_in || requests > before) return;
      result_is_in = false;
      probe.first_picture ??= performance.now();
      probe.on_picture?.(now());
    });
  };
  addEventListener('result', () => ((result_is_in = true), ++probe.results));
  for (const type of ['pointermove', 'pointerdown'])
    addEventListener(
      type,
      (event) => (probe.input = performance.timeOrigin + event.timeStamp),
      true,
    );
}

export const PROBE = `(${probe_page})(${JSON.stringify(String(probe_worker))})`;
