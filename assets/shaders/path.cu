// A small path tracer, for diffuse, metal and glass spheres. A texture is wrapped around each.
//
//   spherelab view weekend --shader assets/shaders/path.cu --param bounces=12

/// Schlick's approximation of the share of light that glass reflects.
__device__ float reflectance(float cosine, float ior) {
  const float head_on = (ior - 1) * (ior - 1) / ((ior + 1) * (ior + 1));
  return mix(head_on, 1.0f, pow(1 - cosine, 5.0f));
}

__device__ vec3 scatter(const SurfacePoint& p) {
  const vec3 mirrored = reflect(-p.to_eye, p.normal);
  if (is_metal(p.material)) return mirrored + p.material.fuzz * p.random_direction;
  if (!is_glass(p.material)) return p.normal + 0.999f * p.random_direction;

  const vec3 bent = refract(-p.to_eye, p.normal, p.is_front ? 1 / p.material.ior : p.material.ior);
  const float cosine = p.is_front ? dot(p.to_eye, p.normal) : -dot(bent, p.normal);
  return p.random(0) < reflectance(min(cosine, 1.0f), p.material.ior) ? mirrored : bent;
}

__device__ Vec3 shade(const SurfacePoint& point) {
  const float bounces = point.parameter("bounces", 8, 0, 50);
  vec3 light(0), weight(1);
  SurfacePoint p = point;
  while (p.is_hit) {
    light += weight * p.material.emission;
    if (static_cast<float>(p.bounce) >= bounces) return light;
    weight *= p.color * p.texture(p.uv);
    const vec3 direction = scatter(p);
    if (is_metal(p.material) && dot(direction, p.normal) <= 0) return light;
    p = trace(p, direction);
  }
  return light + weight * p.color;
}
