import { ml } from './library.mjs';

const normals = (n_samples, columns, random_state) =>
  ml.make_blobs({ n_samples, centers: [Array(columns).fill(0)], random_state }).X.data;

/**
 * Rows like sentence embeddings, with their groups as `y`: of unit length, and each group a sheet
 * of 12 dimensions plus noise.
 */
export function embeddings(rows, columns = 384, groups = 30) {
  const [sheet, spread, noise] = [12, 0.2, 0.3];
  // For each group, its centre and then the directions of its sheet.
  const frames = normals(groups * (1 + sheet), columns, 1);
  const places = normals(rows, sheet, 2);
  const data = normals(rows, columns, 3).map((cell) => noise * cell);
  const y = Int32Array.from({ length: rows }, (_, i) => i % groups);
  for (let i = 0; i < rows; i++) {
    const row = data.subarray(i * columns, (i + 1) * columns);
    for (let axis = 0; axis <= sheet; axis++) {
      const factor = axis === 0 ? 1 : spread * places[i * sheet + axis - 1];
      const first = (y[i] * (1 + sheet) + axis) * columns;
      for (let j = 0; j < columns; j++) row[j] += factor * frames[first + j];
    }
    const length = Math.hypot(...row);
    for (let j = 0; j < columns; j++) row[j] /= length;
  }
  return { X: { data, shape: [rows, columns] }, y };
}
