// A path tracer as many people first write one: virtual materials on the heap, and a cuRAND state
// for each pixel. It knows nothing of spherelab; materials.toml says how to run it.

#include <curand_kernel.h>

struct Vector {
  float x, y, z;

  __device__ Vector operator+(Vector v) const { return {x + v.x, y + v.y, z + v.z}; }
  __device__ Vector operator-(Vector v) const { return {x - v.x, y - v.y, z - v.z}; }
  __device__ Vector operator*(Vector v) const { return {x * v.x, y * v.y, z * v.z}; }
  __device__ Vector operator*(float s) const { return {x * s, y * s, z * s}; }
  __device__ float dot(Vector v) const { return x * v.x + y * v.y + z * v.z; }
  __device__ Vector unit() const { return *this * (1 / sqrtf(dot(*this))); }
};

__device__ Vector random_direction(curandState& random) {
  return Vector{curand_normal(&random), curand_normal(&random), curand_normal(&random)}.unit();
}

__device__ Vector mirrored(Vector direction, Vector normal) {
  return direction - normal * (2 * direction.dot(normal));
}

struct Material {
  /// Where a ray goes on. The normal points out of the ball.
  __device__ virtual Vector scatter(Vector direction, Vector normal, curandState& random) const = 0;
  __device__ virtual ~Material() {}
};

struct Matte : Material {
  __device__ Vector scatter(Vector, Vector normal, curandState& random) const override {
    return normal + random_direction(random) * 0.999f;
  }
};

struct Metal : Material {
  float fuzz;

  __device__ explicit Metal(float amount) : fuzz(amount) {}
  __device__ Vector scatter(Vector direction, Vector normal, curandState& random) const override {
    return mirrored(direction, normal) + random_direction(random) * fuzz;
  }
};

struct Glass : Material {
  float ior;

  __device__ explicit Glass(float index) : ior(index) {}
  __device__ Vector scatter(Vector direction, Vector normal, curandState& random) const override {
    const bool enters = direction.dot(normal) < 0;
    const Vector facing = normal * (enters ? 1.0f : -1.0f);
    const float ratio = enters ? 1 / ior : ior;
    const float cosine = -direction.dot(facing);
    const float squared = 1 - ratio * ratio * (1 - cosine * cosine);
    const float head_on = (ior - 1) * (ior - 1) / ((ior + 1) * (ior + 1));
    const float reflectance = head_on + (1 - head_on) * powf(1 - cosine, 5);
    if (squared < 0 || curand_uniform(&random) < reflectance) return mirrored(direction, facing);
    return direction * ratio + facing * (ratio * cosine - sqrtf(squared));
  }
};

struct Ball {
  Vector center;
  float radius;
  Vector color, emission;
  float fuzz, ior;
  bool is_metal, is_glass;
  Material* material;
};

struct Camera {
  Vector eye, forward, right, up;  // The last two reach the picture's edges.
};

__constant__ Camera camera;

__global__ void make_materials(Ball* balls, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return;
  Ball& ball = balls[i];
  if (ball.is_metal) {
    ball.material = new Metal(ball.fuzz);
  } else if (ball.is_glass) {
    ball.material = new Glass(ball.ior);
  } else {
    ball.material = new Matte;
  }
}

__global__ void free_materials(Ball* balls, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) delete balls[i].material;
}

__global__ void seed_pixels(curandState* states, int count, unsigned seed) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) curand_init(1ull * seed * count + i, 0, 0, &states[i]);
}

__device__ const Ball* nearest(const Ball* balls, int count, Vector origin, Vector direction,
                               float& distance) {
  const Ball* found = nullptr;
  for (const Ball* ball = balls; ball != balls + count; ++ball) {
    const Vector to_center = ball->center - origin;
    const float along = to_center.dot(direction);
    const float squared = ball->radius * ball->radius - to_center.dot(to_center) + along * along;
    if (squared < 0) continue;
    const float half_chord = sqrtf(squared);
    const float t = along - half_chord > 0.001f ? along - half_chord : along + half_chord;
    if (t <= 0.001f || (found != nullptr && t >= distance)) continue;
    found = ball;
    distance = t;
  }
  return found;
}

__global__ void render(Vector* picture, int width, int height, int samples, int depth,
                       const Ball* balls, int count, curandState* states) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  curandState random = states[y * width + x];
  Vector sum{0, 0, 0};
  for (int sample = 0; sample < samples; ++sample) {
    const float u = 2 * (x + curand_uniform(&random)) / width - 1;
    const float v = 2 * (y + curand_uniform(&random)) / height - 1;
    Vector origin = camera.eye;
    Vector direction = (camera.forward + camera.right * u + camera.up * v).unit();
    Vector weight{1, 1, 1};
    for (int bounce = 0; bounce <= depth; ++bounce) {
      float distance = 0;
      const Ball* const ball = nearest(balls, count, origin, direction, distance);
      if (ball == nullptr) {
        const float blue = (direction.y + 1) / 2;
        sum = sum + weight * Vector{1 - 0.5f * blue, 1 - 0.3f * blue, 1};
        break;
      }
      sum = sum + weight * ball->emission;
      weight = weight * ball->color;
      origin = origin + direction * distance;
      direction = ball->material->scatter(direction, (origin - ball->center).unit(), random).unit();
    }
  }
  states[y * width + x] = random;
  picture[y * width + x] = sum;
}
