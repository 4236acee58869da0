#pragma once

#include "graph/backward.hpp"

/// What the operators that are matrix products share.
namespace ridgesim {

/// The gradients of `first input` x `the others`: one product for the first, and one for the rest.
void differentiate_product(Backward& backward);

/// A forward product with the node's types, and no sizes yet.
Product typed_product(const Binding& binding);

/// Turns a forward product into the node's own: dA = dC B', or dB = A' dC.
Product in_form(Product forward, const Binding& binding);

/// Appends a product, of which `flops` are the model's before any padding by the ranks.
void add_product(const Binding& binding, const Product& product, Flops flops, Works& works);

/// "[8, 128]", for messages.
std::string shape_text(const Tensor& tensor);

}  // namespace ridgesim
