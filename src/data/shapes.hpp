#pragma once

#include "data/generators.hpp"

// Shapes in the plane that each show a strength or a weakness of some algorithm. All come with
// their rows shuffled. `spread` multiplies the standard deviation of each blob, and `noise` is the
// standard deviation of the scatter around a curve.
namespace cp::inline data {

/// Three kinds of shopper, by visits a month and spend per visit. The kinds nearly touch, so
/// k-means needs several rounds from a poor start.
Dataset draw_shoppers(int rows, double spread, RandomState& random);
/// The five blobs of Géron's "Hands-On Machine Learning", chapter 9.
Dataset draw_five_blobs(int rows, double spread, RandomState& random);
/// Three long, parallel blobs, which k-means cuts across.
Dataset draw_stretched(int rows, double spread, RandomState& random);
/// Three blobs of different sizes and densities, which no single eps suits.
Dataset draw_unequal(int rows, double spread, RandomState& random);
/// Interleaved arms, each with evenly spaced points.
Dataset draw_spirals(int rows, int arms, double noise, RandomState& random);
/// A ring around two eyes and a mouth.
Dataset draw_smiley(int rows, double noise, RandomState& random);
/// The unit square, which has no clusters to find.
Dataset draw_uniform(int rows, RandomState& random);

}  // namespace cp::inline data
