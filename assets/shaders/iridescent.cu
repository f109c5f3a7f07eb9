// A film of oil that swirls over polished spheres, and colours what they mirror.
//
//   spherelab view weekend --shader assets/shaders/iridescent.cu --param thickness=500 --time 2

/// What the film reflects of red, green and blue, as the waves from its two faces interfere.
__device__ vec3 film(const SurfacePoint& p) {
  const float thickness = p.parameter("thickness", 330, 100, 1000);  // In nanometres.
  const float swirl = p.parameter("swirl", 0.3f, 0, 1);
  const float ior = 1.4f;

  vec3 place = 2 * p.normal + p.center;
  float scale = 1;
  for (int octave = 0; octave < 4; ++octave, scale *= 1.7f)
    place += 0.6f * sin(scale * yzx(place) + 0.5f * p.time) / scale;
  const float depth = thickness * (1 + swirl * sin(place.x + place.y));

  const float cosine = clamp(dot(p.to_eye, p.normal), 0, 1);
  const float inside = sqrt(1 - (1 - cosine * cosine) / (ior * ior));
  const vec3 wave = sin(radians(360) * ior * depth * inside / vec3(640, 540, 450));
  return mix(0.03f + 0.9f * wave * wave, 1, pow(1 - cosine, 5.0f));
}

__device__ Vec3 shade(const SurfacePoint& point) {
  const vec3 ground = point.parameter("ground", vec3(0.1f, 0.1f, 0.12f), 0, 1);
  vec3 weight(1);
  SurfacePoint p = point;
  while (p.is_hit && p.bounce < 5) {
    if (length(p.material.emission) > 0) return weight * p.material.emission;
    const bool is_ground = abs(p.radius) > point.distance;
    weight *= is_ground ? ground * p.texture(xz(p.position) / 4) : film(p);
    p = trace(p, is_ground ? p.normal + 0.999f * p.random_direction : reflect(-p.to_eye, p.normal));
  }
  return p.is_hit ? vec3(0) : weight * p.color;
}
