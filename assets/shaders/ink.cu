// An illustration: three flat tones, hard shadows and an inked outline.

__device__ Vec3 shade(const SurfacePoint& point) {
  // A floor is seen edge-on far and wide, so only spheres that look small get an outline.
  const bool looks_small = fabsf(point.radius) < point.distance;
  if (looks_small && dot(point.normal, point.to_eye) < 0.33f) return {0.01f, 0.01f, 0.02f};

  const Vec3 key = normalize(point.camera_up - point.camera_right * 0.7f + point.to_eye * 0.8f);
  const Vec3 paint = point.color * 0.8f + Vec3{0.2f, 0.18f, 0.14f};
  if (is_blocked(point, key, INFINITY)) return paint * Vec3{0.35f, 0.38f, 0.55f};
  if (looks_small && dot(point.normal, normalize(key + point.to_eye)) > 0.985f) return {1, 1, 1};
  return dot(point.normal, key) > 0.45f ? paint : paint * 0.7f;
}
