#pragma once

#include <doctest/doctest.h>

#include <cmath>
#include <numbers>

#include "protocol/questions.hpp"

// A learner who knows only the textbook, and reads only the points, the intro, the titles, the
// prompts and the boards. Each solver works through a whole quiz, and checks how it is judged.
namespace cp::solver {

using Rows = std::vector<int>;

inline double apart(const double* a, const double* b) {
  return std::hypot(a[0] - b[0], a[1] - b[1]);
}

/// What a solver noticed on its way.
struct Findings {
  /// The least difference between two distances that had to be compared.
  double gap = 1e9;
  /// Whether the exercise had its lesson.
  bool lesson = false;
};

class Exam {
 public:
  explicit Exam(const Quiz& quiz) : quiz_(quiz), X_(quiz.points) {}

  Findings kmeans() {
    std::vector<Point> centres;
    for (const Value& start : given("centres").list()) centres.push_back(start.reals());
    Rows labels(X_.rows, kUnassigned);
    for (int round = 1;; ++round) {
      const Rows before = labels;
      for (int row = 0; row < X_.rows; ++row) {
        Point distances;
        for (int c = 0; c < count(centres); ++c) {
          distances.push_back(apart(X_.row(row), centres[c].data()));
          CHECK(apart(open().board.marks.centres[c].at.data(), centres[c].data()) < 1e-9);
          CHECK(apart(told("centres").list()[c].reals().data(), centres[c].data()) < 1e-3);
        }
        CHECK(open().board.labels == labels);
        const Rows nearest = least(distances);
        choose(nearest);
        // After a tie, the next board shows which way the run went.
        labels[row] = open().board.labels[row];
        REQUIRE(std::ranges::count(nearest, labels[row]) == 1);
      }
      if (round > 1) choose({labels == before ? 1 : 0});
      if (labels == before) break;
      found_.lesson = round > 1;
      for (int c = 0; c < count(centres); ++c) {
        CHECK(apart(open().board.marks.centres[c].at.data(), centres[c].data()) < 1e-9);
        type(centres[c] = mean(having(labels, c)), 0.1);
      }
    }
    CHECK(quiz_.finished.labels == labels);
    return finish();
  }

  Findings dbscan() {
    const double eps = given("eps").number();
    std::vector<Rows> near;
    Rows roles;
    for (int row = 0; row < X_.rows; ++row) {
      near.push_back(within(X_.point(row), eps));
      roles.push_back(count(near[row]) >= given("min_samples").integer() ? 0 : 2);
    }
    Rows of_cores(X_.rows, -1);
    int clusters = 0;
    for (int row = 0; row < X_.rows; ++row) {
      if (roles[row] != 0 || of_cores[row] >= 0) continue;
      for (Rows queue{row}; !queue.empty();) {
        const int core = queue.back();
        queue.pop_back();
        of_cores[core] = clusters;
        for (const int other : near[core]) {
          if (roles[other] == 2) roles[other] = 1;
          if (roles[other] == 0 && of_cores[other] < 0) queue.push_back(other);
        }
      }
      ++clusters;
    }
    for (int row = 0; row < X_.rows; ++row) {
      CHECK(open().board.roles[row] == Role::unvisited);
      CHECK(open().board.labels == Rows(X_.rows, kUnassigned));
      choose({roles[row]});
    }
    type({1.0 * clusters}, 0);
    for (int row = 0; row < X_.rows && clusters > 0; ++row) {
      CHECK(open().board.labels[row] == kUnassigned);
      Rows claims;
      for (int c = 0; c < clusters; ++c) {
        if (std::ranges::any_of(near[row], [&](int other) { return of_cores[other] == c; }))
          claims.push_back(c);
      }
      if (count(claims) > 1) found_.gap = 0;
      choose(claims.empty() ? Rows{clusters} : claims);
    }
    found_.lesson = clusters > 0 && !having(roles, 1).empty() && !having(roles, 2).empty();
    return finish();
  }

  Findings merging() {
    const std::string rule = given("rule").text();
    const std::string linkage = rule.substr(rule.rfind('.') + 1);
    std::vector<Rows> groups(X_.rows);
    for (int row = 0; row < X_.rows; ++row) groups[row] = {row};
    while (count(groups) > 1) {
      Point distances;
      Point by_rival;
      std::vector<std::pair<int, int>> pairs;
      for (int a = 0; a < count(groups); ++a) {
        if (count(groups[a]) == 1) CHECK(open().board.labels[groups[a][0]] == kUnassigned);
        for (int b = a + 1; b < count(groups); ++b) {
          if (count(groups) > 2) CHECK(open().pair_of(b, a) == count(pairs));
          pairs.emplace_back(a, b);
          distances.push_back(link(linkage, groups[a], groups[b]));
          by_rival.push_back(
              link(linkage == "single" ? "complete" : "single", groups[a], groups[b]));
        }
      }
      const Rows nearest = least(distances);
      found_.lesson = found_.lesson || by_rival[nearest[0]] > std::ranges::min(by_rival) + 0.1;
      if (count(groups) > 2) {
        REQUIRE(count(open().parts) == count(groups));
        for (int a = 0; a < count(groups); ++a)
          CHECK(open().parts[a].name.values["point"].integers() == groups[a]);
        choose(nearest);
      }
      const auto taken = std::ranges::find_if(nearest, [&](int pair) {
        return groups[pairs[pair].first] == told("a").list()[0].integers() &&
               groups[pairs[pair].second] == told("b").list()[0].integers();
      });
      REQUIRE(taken != nearest.end());
      type({distances[*taken]}, 0.02);
      const auto [a, b] = pairs[*taken];
      groups[a].insert(groups[a].end(), groups[b].begin(), groups[b].end());
      std::ranges::sort(groups[a]);
      groups.erase(groups.begin() + b);
    }
    return finish();
  }

  Findings mean_shift() {
    const double radius = given("bandwidth").number();
    std::vector<Point> ends;
    int moves = 0;
    while (next_ < count(quiz_.questions)) {
      Point at = X_.point(open().title.values["point"].integer());
      for (bool stops = false; !stops; ++moves) {
        CHECK(apart(open().board.marks.balls.at(0).at.data(), at.data()) < 1e-9);
        CHECK(open().board.marks.highlighted.empty());
        type(at = mean(within(at, radius)), 0.1);
        stops = apart(mean(within(at, radius)).data(), at.data()) < 1e-9;
        choose({stops ? 1 : 0});
      }
      ends.push_back(at);
    }
    found_.lesson = count(ends) == 2 && ends[0] != ends[1] && moves > 2;
    return finish();
  }

  Findings mixture() {
    found_.lesson = true;
    while (next_ < count(quiz_.questions)) {
      Point weighted;
      double total = 0;
      for (int c = 0; c < count(told("means").list()); ++c) {
        const double d = apart(told("at").reals().data(), told("means").list()[c].reals().data());
        const double v = as_read(told("variances").list()[c]);
        weighted.push_back(as_read(told("weights").list()[c]) * std::exp(-d * d / (2 * v)) /
                           (2 * std::numbers::pi * v));
        total += weighted.back();
      }
      CHECK(open().board.labels.empty());
      const double share = weighted[told("component").integer()] / total;
      found_.lesson = found_.lesson && share > 0.02 && share < 0.98 && std::abs(share - 0.5) > 0.02;
      type({share}, 0.01);
    }
    return finish();
  }

  Findings silhouette() {
    Point values;
    while (next_ < count(quiz_.questions)) {
      const int row = open().title.values["point"].integer();
      double a = 0;
      double b = 1e9;
      for (const Value& group : given("groups").list()) {
        Rows others = group.integers();
        if (std::erase(others, row) > 0) {
          a = link("average", {row}, others);
        } else {
          b = std::min(b, link("average", {row}, others));
        }
      }
      type({a}, 0.02);
      type({b}, 0.02);
      values.push_back(a == b ? 0 : (b - a) / std::max(a, b));
      type({values.back()}, 0.01);
    }
    found_.lesson = std::abs(values.front() - values.back()) > 0.29;
    return finish();
  }

  Findings inertia() {
    double total = 0;
    found_.lesson = true;
    for (const Value& group : given("groups").list()) {
      CHECK(count(open().board.marks.centres) == next_ / 2);
      type(mean(group.integers()), 0.1);
      type({squares(group.integers())}, 0.1);
      total += squares(group.integers());
      found_.lesson = found_.lesson && count(group.integers()) > 2;
    }
    type({total}, 0.1);
    return finish();
  }

  Findings rand() {
    const auto together = [&](const char* grouping, int a, int b) {
      return std::ranges::any_of(given(grouping).list(), [&](const Value& group) {
        return std::ranges::count(group.integers(), a) + std::ranges::count(group.integers(), b) ==
               2;
      });
    };
    Point kinds(4);
    for (int a = 0; a < X_.rows; ++a) {
      for (int b = 0; b < a; ++b)
        ++kinds[(together("groups", a, b) ? 2 : 0) + (together("classes", a, b) ? 1 : 0)];
    }
    type({kinds[3]}, 0);
    type({kinds[0]}, 0);
    type({(kinds[0] + kinds[3]) / (kinds[0] + kinds[1] + kinds[2] + kinds[3])}, 0.01);
    found_.lesson = std::ranges::min(kinds) > 0;
    return finish();
  }

 private:
  const Value& given(const char* name) const { return quiz_.intro.values[name]; }
  const Value& told(const char* name) const { return open().prompt.values[name]; }
  const Question& open() const { return quiz_.questions.at(next_); }
  /// To the four digits of a sentence.
  static double as_read(const Value& number) {
    const double step = std::pow(10, std::floor(std::log10(number.number())) - 3);
    return std::round(number.number() / step) * step;
  }

  static Rows having(const Rows& labels, int label) {
    Rows rows;
    for (int row = 0; row < count(labels); ++row) {
      if (labels[row] == label) rows.push_back(row);
    }
    return rows;
  }

  Point mean(const Rows& rows) const {
    Point sum(2);
    for (const int row : rows) {
      sum[0] += X_(row, 0);
      sum[1] += X_(row, 1);
    }
    return {sum[0] / count(rows), sum[1] / count(rows)};
  }

  double squares(const Rows& rows) const {
    const Point centre = mean(rows);
    double sum = 0;
    for (const int row : rows) sum += std::pow(apart(X_.row(row), centre.data()), 2);
    return sum;
  }

  double link(const std::string& linkage, const Rows& a, const Rows& b) const {
    if (linkage == "centroid") return apart(mean(a).data(), mean(b).data());
    if (linkage == "ward") {
      Rows both = a;
      both.insert(both.end(), b.begin(), b.end());
      return std::sqrt(2 * std::max(squares(both) - squares(a) - squares(b), 0.0));
    }
    double low = 1e9;
    double high = 0;
    double sum = 0;
    for (const int i : a) {
      for (const int j : b) {
        const double distance = apart(X_.row(i), X_.row(j));
        low = std::min(low, distance);
        high = std::max(high, distance);
        sum += distance;
      }
    }
    if (linkage == "average") return sum / count(a) / count(b);
    return linkage == "single" ? low : high;
  }

  Rows within(const Point& place, double radius) {
    Rows rows;
    for (int row = 0; row < X_.rows; ++row) {
      const double distance = apart(X_.row(row), place.data());
      found_.gap = std::min(found_.gap, std::abs(distance - radius));
      if (distance <= radius + 1e-12) rows.push_back(row);
    }
    return rows;
  }

  /// All that tie for the least, as docs/methods.md defines a tie.
  Rows least(const Point& distances) {
    const int best = std::ranges::min_element(distances) - distances.begin();
    Rows tied;
    for (int i = 0; i < count(distances); ++i) {
      if (i != best) found_.gap = std::min(found_.gap, distances[i] - distances[best]);
      if (distances[i] - distances[best] <= 0.002) tied.push_back(i);
    }
    return tied;
  }

  const Question& take() {
    const Question& question = open();
    ++next_;
    CHECK(!question.working.empty());
    CHECK(!question.board.marks.regions);
    for (const Centre& centre : question.board.marks.centres) CHECK(centre.next.empty());
    return question;
  }

  /// These options are accepted, and no other.
  void choose(const Rows& right) {
    const Question& question = take();
    Rows accepted;
    for (int i = 0; i < count(question.options); ++i) {
      if (question.options[i].right) accepted.push_back(i);
    }
    CHECK(accepted == right);
  }

  /// It is accepted to two decimals, and not once any number of it is beyond the tolerance.
  void type(const Point& right, double tolerance) {
    const Question& question = take();
    CHECK(question.kind == (count(right) == 1 ? Question::Kind::number : Question::Kind::place));
    CHECK(question.tolerance == tolerance);
    Point typed = right;
    for (double& x : typed) x = std::round(x * 100) / 100;
    CHECK(question.accepts(typed));
    for (int j = 0; j < count(right); ++j) {
      for (const int side : {-1, 1}) {
        typed = right;
        typed[j] += side * (tolerance + 0.003);
        CHECK(!question.accepts(typed));
      }
    }
  }

  Findings finish() const {
    CHECK(next_ == count(quiz_.questions));
    return found_;
  }

  const Quiz& quiz_;
  const Matrix& X_;
  int next_ = 0;
  Findings found_;
};

}  // namespace cp::solver
