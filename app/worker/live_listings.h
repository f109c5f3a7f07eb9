#pragma once

#include <future>

#include "app/worker/variant_set.h"

namespace spherelab {

/// Makes the listings that the viewer wants on another thread, one at a time, so that the picture
/// goes on.
class LiveListings {
 public:
  explicit LiveListings(const Registry& registry) : registry_(registry) {}

  /// Returns a listing once, when it is ready and still wanted. One that was wanted all along is
  /// made again only if its files or the traits have changed.
  std::optional<ListingStatus> follow(const std::vector<WantedVariant>& wanted,
                                      const VariantSet::TraitsOn& traits_on);

  /// Whether a later call will bring another.
  bool is_behind() const { return making_.valid(); }

 private:
  /// All that a listing depends on.
  struct Order {
    VariantId id = kNoVariant;
    std::uint32_t revision = 0;
    Variant variant;
    SceneTraits traits;
    int architecture = 0;

    bool operator==(const Order&) const = default;
  };

  Order order_for(const WantedVariant& wanted, const VariantSet::TraitsOn& traits_on) const;

  const Registry& registry_;
  std::vector<Order> delivered_;
  Order current_;
  std::future<Listing> making_;
};

}  // namespace spherelab
