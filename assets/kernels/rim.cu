// The kernel of docs/tutorial.md. Its picture under NVRTC is not the one under nvcc.

struct Ball {
  float3 center;
  float radius;
  float3 color;
};

__device__ float dot(float3 a, float3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

__device__ float3 along(float3 from, float3 direction, float t) {
  return {from.x + direction.x * t, from.y + direction.y * t, from.z + direction.z * t};
}

__global__ void draw(float3* picture, int width, int height, const Ball* balls, int count,
                     float3 eye, float3 corner, float3 right, float3 down) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  const float3 aim = along(along(corner, right, x + 0.5f), down, y + 0.5f);
  const float3 ray = along({0, 0, 0}, aim, 1 / sqrtf(dot(aim, aim)));

  float nearest = INFINITY;
  float3 light{0.9f, 0.9f, 0.9f};
  for (int i = 0; i < count; ++i) {
    const Ball ball = balls[i];
    const float3 to_center = along(ball.center, eye, -1);
    const float middle = dot(to_center, ray);
    const float miss = dot(to_center, to_center) - middle * middle;
    if (middle < 0 || miss > ball.radius * ball.radius) continue;
    const float half_chord = sqrtf(ball.radius * ball.radius - miss);
    if (middle - half_chord > nearest) continue;
    nearest = middle - half_chord;
    const float facing = half_chord / ball.radius;
    const float rim = pow(1 - facing, 5);
    light = along({rim, rim, rim}, ball.color, facing);
  }
  picture[y * width + x] = light;
}
