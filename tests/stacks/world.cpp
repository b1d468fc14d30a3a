/* SPDX-License-Identifier: MIT */
#include <algorithm>
#include <vector>

#include "hitches.h"

namespace game
{

template <typename Key> struct World {
   std::vector<Key> keys = std::vector<Key>(20000);

   SEPARATE void rebuild(int milliseconds)
   {
      for (double until = thread_ms() + milliseconds; thread_ms() < until;) {
         for (Key &key : keys)
            key = key * 1664525 + static_cast<Key>(&key - keys.data()) * 1013904223;
         std::sort(keys.begin(), keys.end()); /* hitch: c++ */
      }
   }
};

} // namespace game

void
run_world(void)
{
   static game::World<unsigned> world;

   world.rebuild(HITCH_MS);
   STAY();
}
