// Transactions on the archive's database, whose connection the browser may close at any time.

const STORES = ['entries', 'scenes'];

let connection: Promise<IDBDatabase> | undefined;

function open(): Promise<IDBDatabase> {
  const opening = indexedDB.open('cluster-playground', 1);
  opening.onupgradeneeded = () => {
    for (const store of STORES) opening.result.createObjectStore(store);
  };
  return new Promise((resolve, reject) => {
    opening.onerror = () => reject(new Error(String(opening.error)));
    opening.onsuccess = () => {
      opening.result.onversionchange = () => opening.result.close();
      resolve(opening.result);
    };
  });
}

/** Only a transaction shows that a connection has closed. Callers get theirs in order. */
function connect(): Promise<IDBDatabase> {
  const probe = (database: IDBDatabase) => (database.transaction(STORES).abort(), database);
  return (connection = connection?.then(probe).catch(open) ?? open());
}

/** In their order, the ways to do again at once the transactions that still need the page. */
const uncommitted = new Set<() => void>();

/** Hands the browser all that is yet to be written, because the page may end. */
export function hurry(): void {
  for (const restart of uncommitted) {
    uncommitted.delete(restart);
    restart();
  }
}

/**
 * Resolves to the result of `work`'s request, once everything is written. Each of the `rest`
 * is done in a task of its own, and in the same transaction.
 */
export async function transact<T>(
  work: (entries: IDBObjectStore, scenes: IDBObjectStore) => IDBRequest<T>,
  rest: ((scenes: IDBObjectStore) => IDBRequest)[] = [],
): Promise<T> {
  const database = await connect();
  return new Promise((resolve, reject) => {
    const begin = (at_once: boolean) => {
      const transaction = database.transaction(STORES, 'readwrite');
      const scenes = transaction.objectStore('scenes');
      const request = work(transaction.objectStore('entries'), scenes);
      const restart = () => {
        transaction.onabort = null;
        transaction.abort();
        begin(true);
      };
      const go_on = (from: number) => {
        for (let index = from; index < rest.length; index++) {
          const step = rest[index](scenes);
          if (!at_once) return void (step.onsuccess = () => go_on(index + 1));
        }
        uncommitted.delete(restart);
        transaction.commit();
      };
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => {
        uncommitted.delete(restart);
        reject(new Error(String(transaction.error)));
      };
      if (at_once) return go_on(0);
      uncommitted.add(restart);
      request.onsuccess = () => go_on(0);
    };
    // One that waits behind another has to be restarted behind it too.
    begin(document.hidden || rest.length + uncommitted.size === 0);
  });
}
