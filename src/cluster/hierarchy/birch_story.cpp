#include <algorithm>
#include <utility>

#include "cluster/hierarchy/stories.hpp"
#include "cluster/label_counts.hpp"

namespace cp::inline cluster {
namespace {

constexpr int kMostDrawn = 400;

/// Step i + 1 inserts row i. Then the subclusters are grouped, and the points labelled.
class BirchStory final : public Story {
 public:
  BirchStory(std::shared_ptr<const Matrix> X, const FeatureTree& tree,
             std::vector<Insertion> insertions, std::vector<int> groups, std::vector<int> labels)
      : X_(std::move(X)),
        options_(tree.options()),
        insertions_(std::move(insertions)),
        groups_(std::move(groups)),
        labels_(std::move(labels)),
        place_of_birth_(groups_.size()),
        clusters_(count_clusters(groups_)) {
    int place = 0;
    for (const int birth : tree.subclusters().births) place_of_birth_[birth] = place++;
  }

  int steps() const override { return X_->rows + (clusters_ < count(groups_) ? 2 : 1); }

  Caption caption(int step) const override {
    Record values{{"points", X_->rows}, {"subclusters", count(groups_)}, {"clusters", clusters_}};
    if (step == steps()) return {{"birch.step.result", values}, 6};
    if (step > X_->rows) return {{"birch.step.group", values}, 5};
    const Insertion& insertion = insertions_[step - 1];
    values = {{"row", step - 1},
              {"radius", insertion.radius},
              {"threshold", options_.threshold},
              {"limit", options_.branching_factor}};
    if (step == 1) return {{"birch.step.first", values}, 1};
    if (insertion.subcluster == insertion.nearest) return {{"birch.step.absorb", values}, 2};
    if (insertion.split) return {{"birch.step.split", values}, 4};
    return {{"birch.step.start", values}, 3};
  }

  Frame frame(int step) const override {
    const int seen = std::min(step, X_->rows);
    const bool grouped = step > X_->rows;
    const auto colour = [&](int birth) {
      return grouped ? groups_[place_of_birth_[birth]] : place_of_birth_[birth];
    };
    Frame frame{.labels = labels_};
    for (int row = 0; row < X_->rows && step < steps(); ++row) {
      frame.labels[row] = row < seen ? colour(insertions_[row].subcluster) : kUnassigned;
    }

    const Subclusters subclusters = subclusters_after(seen);
    const int born = count(subclusters.radii);
    const int active = grouped ? -1 : insertions_[seen - 1].subcluster;
    for (int birth = 0; birth < born; ++birth) {
      if (birth >= kMostDrawn && birth != active) continue;
      const Point at = subclusters.centres.point(birth);
      frame.marks.centres.push_back({at, colour(birth), birth, Centre::Shape::dot});
      frame.marks.balls.push_back(
          {at, subclusters.radii[birth], colour(birth), birth, birth == active ? 1 : 0.5});
    }
    if (!grouped) draw_offer(seen - 1, subclusters.centres, frame.marks);
    frame.figures = {{"birch.figure.seen", seen}, {"birch.figure.subclusters", born}};
    if (grouped) frame.figures.push_back({"figure.clusters", clusters_});
    return frame;
  }

 private:
  /// By birth.
  struct Subclusters {
    Matrix centres;
    std::vector<double> radii;
  };

  Subclusters subclusters_after(int seen) const {
    Subclusters found{Matrix(0, X_->cols)};
    std::vector<int> sizes;
    for (int row = 0; row < seen; ++row) {
      const int birth = insertions_[row].subcluster;
      if (birth == count(sizes)) {
        found.centres.append_row(X_->row(row));
        found.radii.push_back(0);
        sizes.push_back(1);
        continue;
      }
      found.radii[birth] = insertions_[row].radius;
      ++sizes[birth];
      double* centre = found.centres.row(birth);
      for (int j = 0; j < X_->cols; ++j) centre[j] += ((*X_)(row, j) - centre[j]) / sizes[birth];
    }
    return found;
  }

  void draw_offer(int row, const Matrix& centres, Marks& marks) const {
    marks.highlighted = {row};
    const Insertion& insertion = insertions_[row];
    if (insertion.nearest < 0) return;
    const bool absorbed = insertion.subcluster == insertion.nearest;
    Segments line{.ends = take_rows(*X_, marks.highlighted),
                  .style = absorbed ? Segments::Style::strong : Segments::Style::dashed};
    line.ends.append_row(centres.row(insertion.nearest));
    marks.segments.push_back(std::move(line));
  }

  std::shared_ptr<const Matrix> X_;
  FeatureTree::Options options_;
  std::vector<Insertion> insertions_;
  std::vector<int> groups_;
  std::vector<int> labels_;
  std::vector<int> place_of_birth_;
  int clusters_;
};

}  // namespace

std::unique_ptr<Story> birch_story(std::shared_ptr<const Matrix> X, const FeatureTree& tree,
                                   std::vector<Insertion> insertions, std::vector<int> groups,
                                   std::vector<int> labels) {
  return std::make_unique<BirchStory>(std::move(X), tree, std::move(insertions), std::move(groups),
                                      std::move(labels));
}

}  // namespace cp::inline cluster
