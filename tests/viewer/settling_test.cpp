#include "tests/viewer/scripted_model.h"

namespace spherelab::test {
namespace {

TEST_F(Model, AsksForFlipOnceAndOnlyOfAPictureThatHasSettled) {
  const auto answer = [&](std::uint32_t samples, std::optional<Visibility> visibility = {}) {
    ASSERT_TRUE(model.awaits_reply());
    EXPECT_EQ(request.wants_visibility, visibility.has_value());
    Reply reply = usual_reply(samples);
    reply.visibility = visibility;
    tell(reply);
  };
  start();
  for (int move = 0; move < 10; ++move) {
    tell(event::Dollied{0.1});
    wait(0.01);
    answer(4);
    wait(0.1);
  }
  EXPECT_FALSE(state().visibility);
  wait(0.2);
  answer(4, Visibility{0.25, 0.5, 1});
  wait(3);
  EXPECT_TRUE(state().is_idle);
  EXPECT_EQ(state().visibility.value().flip, 0.25);

  tell(event::Dollied{1});
  for (std::uint32_t samples = 1; samples <= 4; ++samples) {
    wait(1);
    answer(samples);
    EXPECT_FALSE(state().visibility);
  }
}

}  // namespace
}  // namespace spherelab::test
