#pragma once

#include "declaration/declaration.hpp"

/// The one line that registers an algorithm, in a function that has a `catalogue`. It declares the
/// factory too, so that no shared header has to.
#define CP_REGISTER(Kind, factory) \
  do {                             \
    extern Kind factory();         \
    catalogue.add(factory());      \
  } while (false)

// Each folder of algorithms lists its declarations, one line each, in its own family.cpp.
namespace cp {

inline namespace data {
void declare_data_family(Catalogue& catalogue);
void declare_tables_family(Catalogue& catalogue);
}  // namespace data

inline namespace cluster {
void declare_centroid_family(Catalogue& catalogue);
void declare_density_family(Catalogue& catalogue);
void declare_kernel_family(Catalogue& catalogue);
void declare_hierarchy_family(Catalogue& catalogue);
void declare_mixture_family(Catalogue& catalogue);
void declare_graph_family(Catalogue& catalogue);
}  // namespace cluster

inline namespace classify {
void declare_classify_family(Catalogue& catalogue);
}  // namespace classify

inline namespace reduce {
void declare_linear_family(Catalogue& catalogue);
void declare_manifold_family(Catalogue& catalogue);
}  // namespace reduce

inline namespace anomaly {
void declare_anomaly_family(Catalogue& catalogue);
}  // namespace anomaly

inline namespace metrics {
void declare_metrics_family(Catalogue& catalogue);
}  // namespace metrics

/// Declares the families of this build of the engine (src/editions).
void declare_edition(Catalogue& catalogue);

}  // namespace cp
