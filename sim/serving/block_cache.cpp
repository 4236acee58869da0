#include "serving/block_cache.hpp"

namespace ridgesim {

Count BlockCache::held(const Blocks& blocks) const {
  Count count = 0;
  while (count < blocks.count && places_.contains(blocks[count])) ++count;
  return count;
}

void BlockCache::unlink(Place place) {
  const Link& link = ring_[place];
  ring_[link.older].newer = link.newer;
  ring_[link.newer].older = link.older;
}

void BlockCache::use(const Blocks& blocks, Count count) {
  for (Count index = count - 1; index >= 0; --index) {
    const auto [known, added] = places_.try_emplace(blocks[index]);
    Place& place = known->second;
    if (!added) {
      unlink(place);
    } else if (unused_.empty()) {
      place = static_cast<Place>(ring_.size());
      ring_.emplace_back();
    } else {
      place = unused_.back();
      unused_.pop_back();
    }
    const Place newest = ring_[0].older;
    ring_[place] = {blocks[index], newest, 0};
    ring_[newest].newer = ring_[0].older = place;
  }
}

void BlockCache::keep_at_most(Count blocks) {
  while (std::ssize(places_) > std::max<Count>(0, blocks)) {
    const Place oldest = ring_[0].newer;
    unlink(oldest);
    places_.erase(ring_[oldest].block);
    unused_.push_back(oldest);
  }
}

}  // namespace ridgesim
