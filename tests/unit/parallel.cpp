// A crew and its helpers in one thread, which take turns as a seeded stream says.
#include <doctest/doctest.h>

#include <algorithm>
#include <deque>
#include <numeric>

#include "cluster/centroid/kmeans/kmeans.hpp"
#include "core/message.hpp"
#include "parallel/crew.hpp"
#include "parallel/helper.hpp"

using namespace cp;

namespace {

constexpr double kMuchWork = 1e12;

Bytes written(const Letter& letter) {
  Bytes bytes;
  const Freight none;
  Wire wire(bytes, none);
  letter(wire);
  return bytes;
}

void read_first(std::deque<Bytes>& mail, const Letter& reader) {
  const Bytes bytes = std::move(mail.front());
  mail.pop_front();
  const Freight none;
  Wire wire(bytes, none);
  reader(wire);
}

struct Team {
  struct Seat {
    Helper helper;
    std::deque<Bytes> orders;
    std::deque<Bytes> reports;
  };

  Team(int helpers, int seed) : random(seed) {
    for (int id = 0; id < helpers; ++id) crew.join(id), seats[id];
  }

  /// One step of the owner's, and up to `pace` of each helper's.
  bool advance(Run& run, int pace = 4) {
    const bool going = run.advance();
    wanted = std::max(wanted, crew.direct(going));
    for (auto& [id, seat] : seats) {
      for (int steps = random.randint(pace + 1); steps > 0; --steps) step(id, seat);
    }
    return going;
  }

  void step(int id, Seat& seat) {
    if (!seat.orders.empty()) {
      read_first(seat.orders, [&](Wire& wire) { seat.helper.receive(wire); });
    } else if (!seat.reports.empty()) {
      read_first(seat.reports, [&](Wire& wire) { crew.receive(id, wire); });
      ++reports;
    } else if (seat.helper.busy()) {
      // Each helper has a list of open batches of its own, which no crew watches.
      open_batches().watched = false;
      seat.helper.work(0, [&](const Letter& letter) { seat.reports.push_back(written(letter)); });
      open_batches().watched = true;
    }
  }

  void finish(Run run, int pace = 4) {
    while (advance(run, pace)) {
    }
  }

  int orders_of(Order::Kind kind) const { return std::ranges::count(kinds, kind); }

  RandomState random;
  std::map<int, Seat> seats;
  std::vector<Order::Kind> kinds;
  int reports = 0;
  int wanted = 0;
  Crew crew{[this](int id, const Letter& letter) {
    kinds.push_back(decode<Order>(seats[id].orders.emplace_back(written(letter))).kind);
  }};
};

struct RowSums {
  Shared<Matrix> X;
  Shared<Matrix> absent;
  double factor = 1;
  std::vector<int> refused;
  using Result = double;

  int preparations = 0;

  auto fields() { return std::tie(X, absent, factor, refused); }
  Run prepare() {
    co_yield Checkpoint{};
    ++preparations;
  }
  Run run(int row, double& sum) const {
    CHECK(preparations == 1);
    CHECK(!absent);
    if (std::ranges::count(refused, row) > 0)
      throw Error(Error::kInvalidData, {"", {{"row", row}}});
    for (int j = 0; j < X->cols; ++j) {
      sum += factor * (*X)(row, j);
      co_yield Checkpoint{1. * j / X->cols};
    }
  }
};

Matrix noise(int rows, int columns) {
  RandomState random(7);
  Matrix X(rows, columns);
  for (double& cell : X.data) cell = random.standard_normal();
  return X;
}

std::vector<double> row_sums(const Matrix& X) {
  std::vector<double> sums(X.rows);
  for (int i = 0; i < X.rows; ++i) sums[i] = std::accumulate(X.row(i), X.row(i) + X.cols, 0.);
  return sums;
}

}  // namespace

TEST_CASE("results come in order, however many helpers there are and however slow") {
  const Matrix X = noise(300, 3);
  for (int seed = 0; seed < 40; ++seed) {
    const int helpers = seed % 4;
    const int pace = seed / 4;
    Team team(helpers, seed);
    RowSums job{Shared(X)};
    std::vector<double> sums;
    Run run = collect_tasks(job, {X.rows, kMuchWork}, sums);
    for (double progress = 0; team.advance(run, pace); progress = run.progress())
      CHECK(run.progress() >= progress);
    CHECK(sums == row_sums(X));
    CHECK((team.reports > 0) == (helpers > 0 && pace > 0));
  }
}

TEST_CASE("shared data is sent once for all rounds, and forgotten with its last copy") {
  const Matrix X = noise(40, 3);
  Team team(2, 0);
  {
    const Shared shared(X);
    for (const double factor : {1., 2., 4.}) {
      RowSums job{.X = shared, .factor = factor};
      std::vector<double> sums;
      team.finish(collect_tasks(job, {X.rows, kMuchWork}, sums));
      for (double& sum : sums) sum /= factor;
      CHECK(sums == row_sums(X));
    }
    CHECK(team.orders_of(Order::Kind::forget) == 0);
  }
  CHECK(team.crew.direct(false) == 0);
  CHECK(team.orders_of(Order::Kind::lend) == 2);
  CHECK(team.orders_of(Order::Kind::forget) == 2);
  CHECK(team.orders_of(Order::Kind::close) == team.orders_of(Order::Kind::open));
}

TEST_CASE("the first task that fails is thrown, wherever it ran") {
  const Matrix X = noise(40, 3);
  for (int seed = 0; seed < 20; ++seed) {
    Team team(seed % 4, seed);
    RowSums job{.X = Shared(X), .refused = {seed, seed + 1, seed + 5}};
    std::vector<double> sums;
    Value row;
    try {
      team.finish(collect_tasks(job, {X.rows, kMuchWork}, sums));
    } catch (const Error& error) {
      row = error.message.values["row"];
    }
    CHECK(row == Value(seed));
    CHECK(count(sums) == seed);
  }
}

TEST_CASE("a helper may leave, and a run may be dropped, at any moment") {
  const Matrix X = noise(20, 3);
  for (int moment = 1; moment < 20; ++moment) {
    Team team(2, moment);
    for (const bool dropped : {true, false}) {
      RowSums job{Shared(X)};
      std::vector<double> sums;
      Run run = collect_tasks(job, {X.rows, kMuchWork}, sums);
      for (int step = 0; step < moment; ++step) team.advance(run);
      if (dropped) continue;
      team.crew.leave(0);
      team.seats.erase(0);
      team.finish(std::move(run));
      CHECK(sums == row_sums(X));
    }
    Team::Seat& seat = team.seats[1];
    while (!seat.orders.empty()) team.step(1, seat);
    CHECK(!seat.helper.busy());
  }
}

TEST_CASE("little work, and work that needs much memory, stays at home") {
  const Matrix X = noise(40, 3);
  const auto helped = [&](Tasks tasks) {
    Team team(3, 0);
    RowSums job{Shared(X)};
    std::vector<double> sums;
    team.finish(collect_tasks(job, tasks, sums));
    CHECK(sums == row_sums(X));
    return std::pair(team.wanted, team.orders_of(Order::Kind::open));
  };
  CHECK(helped({X.rows, 1e6}) == std::pair(0, 0));
  CHECK(helped({X.rows, 2e7}) == std::pair(0, 3));
  CHECK(helped({.count = X.rows, .work = 2e7, .later_work = 9e7}) == std::pair(2, 3));
  CHECK(helped({X.rows, kMuchWork, 0.4 * kHelpersMemory}) == std::pair(2, 2));
  CHECK(helped({X.rows, kMuchWork, kHelpersMemory}) == std::pair(0, 0));
}

TEST_CASE("the starts of k-means give the same, and leave the stream the same, with helpers") {
  for (const int columns : {2, 8, 40}) {
    const Matrix X = noise(columns == 40 ? 300 : 1500, columns);
    for (const Seeding seeding : {Seeding::plus_plus, Seeding::random}) {
      const KMeansOptions options{
          .n_clusters = 20, .seeding = seeding, .n_init = 9, .max_iter = 3, .watched = true};
      RandomState alone(3);
      KMeansResult expected;
      kmeans(X, options, alone, expected).finish();

      Team team(2, columns);
      RandomState random(3);
      KMeansResult result;
      team.finish(kmeans(X, options, random, result));
      CHECK(team.reports > 0);
      CHECK(encode(result) == encode(expected));

      RandomState plain(3);
      for (int start = 0; start < options.n_init; ++start) {
        std::vector<int> rows;
        Matrix centres;
        seed_centres(X, {}, options, plain, rows, centres).finish();
        if (start == result.start) CHECK(rows == result.seeds);
      }
      CHECK(random.random_sample() == plain.random_sample());
    }
  }
}
