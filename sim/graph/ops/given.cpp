// A kernel or a collective whose sizes are given outright, as in `graph.operators`.

#include "graph/operators.hpp"

namespace ridgesim {

const OperatorKind ops::given{.name = "given", .bind = [](const Binding& b, Works& works) {
                                const Work& work = b.graph.given[b.node.keys.given];
                                const auto* transfer = std::get_if<Collective>(&work.what);
                                if (transfer == nullptr || transfer->group.ranks() > 1)
                                  works.push_back(work);
                              }};

}  // namespace ridgesim
