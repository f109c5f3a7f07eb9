#include "app/worker/live_listings.h"

#include <algorithm>

#include "app/worker/listing_maker.h"
#include "backends/device/cpu/host_device.h"

namespace spherelab {

LiveListings::Order LiveListings::order_for(const WantedVariant& wanted,
                                            const VariantSet::TraitsOn& traits_on) const {
  constexpr int kArchitectureWithNoGpu = 90;
  Variant variant = parse_variant(wanted.name);
  std::shared_ptr<Device> device = host_device();
  // One that cannot run here has code all the same, and one that is wrong gets a note.
  attempt([&] {
    variant = registry_.completed(variant);
    variant = registry_.resolve(variant);
    device = registry_.device_for(variant);
  });
  if (variant.backend == "auto") variant.backend = "nvrtc";
  const DeviceInfo& info = device->info();
  return {wanted.id, wanted.revision, variant, traits_on(device).value(),
          info.is_gpu() ? info.architecture : kArchitectureWithNoGpu};
}

std::optional<ListingStatus> LiveListings::follow(const std::vector<WantedVariant>& wanted,
                                                  const VariantSet::TraitsOn& traits_on) {
  std::vector<Order> orders;
  orders.reserve(wanted.size());
  for (const WantedVariant& variant : wanted) orders.push_back(order_for(variant, traits_on));
  const auto is_among = [](const std::vector<Order>& all, const Order& order) {
    return std::ranges::find(all, order) != all.end();
  };
  std::erase_if(delivered_, [&](const Order& order) { return !is_among(orders, order); });

  std::optional<ListingStatus> made;
  if (making_.valid() && making_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    Listing listing = making_.get();
    if (is_among(orders, current_)) {
      delivered_.push_back(current_);
      made = {current_.id, std::move(listing)};
    }
  }
  for (const Order& order : orders) {
    if (making_.valid() || is_among(delivered_, order)) continue;
    current_ = order;
    making_ = std::async(std::launch::async, [&registry = registry_, order] {
      return make_listing(registry, order.variant, order.traits, order.architecture);
    });
  }
  return made;
}

}  // namespace spherelab
