#pragma once

#include "kernels/params.h"

namespace spherelab::kernel {

/// Adds the batch's `sum` to the film and brings the pixel up to date.
SPHERELAB_FN void store_pixel(const RenderParams& params, uint32 index, PixelSum sum) {
  const FilmView& film = params.film;
  if (params.batch.first_sample > 0) {
    if (!film.wants(index)) return;
    sum.add(film.sums[index]);
  }
  if (film.sums != nullptr) film.sums[index] = sum;
  store(film.pixels + index, sum.mean(params.batch.first_sample + params.batch.sample_count));
}

}  // namespace spherelab::kernel
