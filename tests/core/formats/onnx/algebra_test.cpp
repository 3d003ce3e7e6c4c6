#include "formats/onnx/algebra.hpp"

#include <doctest/doctest.h>

#include "formats/onnx/groups.hpp"
#include "formats/onnx/stencils.hpp"
#include "formats/onnx/views.hpp"

namespace polycert::onnx {
namespace {

constexpr Type f32 = Type::float32;

struct SixInputs {
  Builder builder{1U << 20U};
  Tensor x = builder.add(Input{}, {6}, f32);
  Tensor three = Tensor::scalar(3, f32);
  Tensor third = divide(builder, Tensor::scalar(1, f32), three);

  [[nodiscard]] const Affine& affine_of(const Tensor& y) const {
    return std::get<Affine>(builder.layer(y[0].layer).operation);
  }

  /// A dense layer of ones over `view`.
  const Affine& dense_over(const Tensor& view) {
    Mixing mixing;
    mixing.stencil.input.channels = view.size();
    mixing.stencil.output.channels = 1;
    mixing.set_weights(Tensor::scalar(1, f32).broadcast({view.size()}), 1, false);
    return affine_of(mix(builder, view, mixing, Tensor::scalar(0, f32), {1}, f32));
  }
};

TEST_CASE_FIXTURE(SixInputs, "dividing is charged for the reciprocal unless that is exact") {
  CHECK(affine_of(divide(builder, x, three)).extra_roundings == 1);
  CHECK(affine_of(divide(builder, x, three)).weight_error > 0);
  CHECK(affine_of(divide(builder, x, Tensor::scalar(4, f32))).extra_roundings == 0);
  CHECK(affine_of(divide(builder, x, Tensor::scalar(4, f32))).weight_error == 0);
}

TEST_CASE_FIXTURE(SixInputs, "a folded constant's radius reaches the layer that uses it") {
  CHECK(affine_of(multiply(builder, x, third)).weight_error >= 0x1p-24);
  const std::vector<double> errors = affine_of(add(builder, x, third)).bias_error;
  REQUIRE(errors.size() == 6);
  CHECK(errors.back() >= 0x1p-24 / 3);
}

TEST_CASE("a weight that cancels to zero keeps its uncertainty") {
  double error = 0;
  const double stored = stored_weight({.value = 0, .radius = 1e-7}, error);
  CHECK(stored * (1 - error) <= -1e-7);
  CHECK(stored * (1 + error) >= 1e-7);
}

TEST_CASE_FIXTURE(SixInputs, "constants among a sum's terms stay apart, so that their magnitudes are seen") {
  const Tensor big = Tensor::scalar(1e8, f32).reshaped({1});
  const Tensor terms = concatenate({big, x, negate(builder, big)}, 0);
  const Affine& total = affine_of(sum_over(builder, terms, Groups::runs({1}, terms.size())));
  CHECK(std::get<SparseMap>(total.terms.at(0).map).columns.size() == 8);
}

TEST_CASE_FIXTURE(SixInputs, "a dense layer absorbs a reordering but not a repetition") {
  CHECK(dense_over(x.reshaped({2, 3}).transposed({1, 0})).terms.at(0).source == 0);
  CHECK(dense_over(select(x, 0, {0, 1, 2, 3, 3})).terms.at(0).source != 0);
}

TEST_CASE_FIXTURE(SixInputs, "a tensor times itself is a square") {
  const Operation& operation = builder.layer(multiply(builder, x, x)[0].layer).operation;
  CHECK(std::get<Elementwise>(operation).function(0) == Activation{.kind = Activation::Kind::power, .a = 2});
}

}  // namespace
}  // namespace polycert::onnx
