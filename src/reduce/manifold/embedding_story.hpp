#pragma once

#include <memory>
#include <vector>

#include "core/story.hpp"
#include "reduce/manifold/embedding.hpp"

// The steps of a manifold method, as a list of scenes.
namespace cp::inline reduce {

/// Lines between points, wherever the scene puts them.
struct Links {
  /// Two rows a line.
  std::vector<int> ends;
  Segments::Style style = Segments::Style::faint;
};

struct Tableau {
  Caption caption;
  std::vector<Figure> figures;
  /// Empty for the data's own space.
  Matrix positions;
  std::vector<Links> links;
  std::vector<int> highlighted;
  std::vector<Chart> charts;
};

/// Adds a line from `row` to `other`, for one row in so many that `links` lines stay drawable.
void add_link(std::vector<int>& ends, int row, int other, double links);

/// The lines from each point to its first `ranks` neighbours.
std::vector<int> neighbour_links(const NeighbourTable& table, int ranks);

/// A scene for each shot, with the round and the objective (named by the text `figure`) as figures
/// and as a chart. Captions are left to the caller, but have the values `round` and `objective`.
std::vector<Tableau> film_scenes(const Film& film, const char* figure, const char* chart_caption);

/// Scenes about a graph of neighbours, whose sentences share their values.
struct GraphScenes {
  Record values;
  int links = 0;
  int pieces = 0;
  std::vector<Tableau> scenes;

  Tableau& add(const char* key, int line);
};

/// Sets the sentence of a scene, and keeps its values.
void retell(Tableau& scene, const char* key, int line);

std::unique_ptr<Story> embedding_story(std::shared_ptr<const Matrix> X,
                                       std::vector<Tableau> scenes);

}  // namespace cp::inline reduce
