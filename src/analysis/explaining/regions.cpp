#include <algorithm>
#include <cmath>

#include "analysis/explaining/predictor.hpp"

namespace cp::inline analysis {
namespace {

/// Labels for the cells of a view. It predicts every eighth, and finer only where they disagree.
class Survey {
 public:
  explicit Survey(const Point& view)
      : view_(view), columns_(side(view[4])), rows_(side(view[5])), labels_(columns_ * rows_) {}

  Run fill(Predictor& predictor, int data_columns) {
    constexpr int kBatch = 256;
    for (int stride = kCoarsest; stride >= 1; stride /= 2) {
      const std::vector<int> open = settle_or_list(stride);
      for (int first = 0; first < count(open); first += kBatch) {
        Matrix places(0, data_columns);
        for (int i = first; i < std::min(first + kBatch, count(open)); ++i) {
          const int row = open[i] / columns_;
          places.append_row(predictor.point_at(x(open[i] % columns_ + 0.5), y(row + 0.5)).data());
        }
        std::vector<int> found;
        co_await predictor.predict(places, found);
        for (int i = 0; i < places.rows; ++i) labels_[open[first + i]] = found[i];
        co_yield Checkpoint{};
      }
    }
  }

  Matrix runs() const {
    Matrix runs(0, 5);
    for (int row = 0; row < rows_; ++row) {
      for (int begin = 0, end = 1; end <= columns_; ++end) {
        const int label = at(row, begin);
        if (end < columns_ && at(row, end) == label) continue;
        const double run[] = {x(begin), y(row), x(end), y(row + 1), 1.0 * label};
        if (label >= 0) runs.append_row(run);
        begin = end;
      }
    }
    return runs;
  }

 private:
  static constexpr int kCoarsest = 8;

  static int side(double cells) {
    return static_cast<int>(std::clamp(cells, 8.0, 1200.0)) / kCoarsest * kCoarsest + 1;
  }
  double x(double column) const { return std::lerp(view_[0], view_[2], column / columns_); }
  double y(double row) const { return std::lerp(view_[1], view_[3], row / rows_); }
  int at(int row, int column) const { return labels_[row * columns_ + column]; }

  /// Of the cells that are new at this stride, those whose known neighbours differ.
  std::vector<int> settle_or_list(int stride) {
    std::vector<int> open;
    for (int row = 0; row < rows_; row += stride) {
      for (int column = 0; column < columns_; column += stride) {
        const int up = stride == kCoarsest ? 0 : row & stride;
        const int across = stride == kCoarsest ? 0 : column & stride;
        const int label = at(row - up, column - across);
        const bool agreed = stride < kCoarsest && label == at(row + up, column + across) &&
                            label == at(row - up, column + across) &&
                            label == at(row + up, column - across);
        agreed ? void(labels_[row * columns_ + column] = label)
               : open.push_back(row * columns_ + column);
      }
    }
    return open;
  }

  Point view_;
  int columns_;
  int rows_;
  std::vector<int> labels_;
};

Run regions(const Inquiry& inquiry, Panel& panel) {
  // With more columns, one slice through them would pass for the whole.
  const int columns = inquiry.points().cols;
  if (columns > 2 || (columns == 2 && inquiry.axes.x == inquiry.axes.y)) co_return;
  Predictor predictor(inquiry);
  Survey survey(inquiry.option("view").reals());
  co_await survey.fill(predictor, columns);
  panel.values.set("runs", survey.runs());
}

}  // namespace

Analysis regions_analysis() {
  return {{.id = "regions", .options = vote_options(), .fold = PanelSpec::Fold::none},
          gives_labels,
          regions};
}

}  // namespace cp::inline analysis
