#include <doctest/doctest.h>

#include "calls/calls.hpp"
#include "calls/catalogue.hpp"

namespace cp {

TEST_CASE("stories: a step names the next, and says where each centre will go") {
  const Value X =
      call_function(find_function("shoppers"), {.options = {{"random_state", 0}}}).record()["X"];
  for (const char* id :
       {"kmeans", "mini-batch-kmeans", "kmedoids", "fuzzy-cmeans", "gaussian-mixture"}) {
    const Estimator& estimator = find_estimator(id);
    Fit fit(estimator, effective_parameters(estimator, {}, 0, X), {{{"X", X}}}, true);
    fit.run().finish();
    fit.reach(0).finish();
    const Story& story = fit.story();
    int destinations = 0;
    for (int step = 1; step < story.steps(); ++step) {
      CHECK(!fit.caption(step).next.empty());
      const std::vector<Centre> after = story.frame(step + 1).marks.centres;
      for (const Centre& centre : story.frame(step).marks.centres) {
        if (centre.next.empty()) continue;
        CHECK(centre.next == after.at(centre.key).at);
        ++destinations;
      }
    }
    CHECK(destinations > 0);
    CHECK(fit.caption(0).next == std::string(id) + ".next.1");
    CHECK(fit.caption(story.steps()).next.empty());
  }
}

}  // namespace cp
