// Glazed clay: a warm key light with soft shadows and a highlight, and a cool sky with occlusion.

__device__ Vec3 shade(const SurfacePoint& point) {
  const Vec3 key = normalize(point.camera_up - point.camera_right * 0.8f + point.to_eye * 0.6f);
  const Vec3 to_key = normalize(key + point.random_direction * 0.12f);
  const Vec3 to_sky = normalize(point.normal + point.random_direction * 0.999f);

  Vec3 light{0, 0, 0};
  if (!is_blocked(point, to_sky, point.ao_distance))
    light += point.color * Vec3{0.35f, 0.42f, 0.55f};
  if (!is_blocked(point, to_key, INFINITY)) {
    const float gloss = powf(fmaxf(dot(point.normal, normalize(to_key + point.to_eye)), 0), 120);
    light += (point.color * dot(point.normal, to_key) + Vec3{gloss, gloss, gloss}) *
             Vec3{1.1f, 0.95f, 0.75f};
  }
  return light;
}
