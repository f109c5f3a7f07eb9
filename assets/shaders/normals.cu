// The normal as a colour.
//
//   spherelab view weekend --shader assets/shaders/normals.cu

__device__ Vec3 shade(const SurfacePoint& point) {
  return point.normal * 0.5f + Vec3{0.5f, 0.5f, 0.5f};
}
