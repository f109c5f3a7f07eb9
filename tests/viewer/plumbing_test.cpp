#include <gtest/gtest.h>
#include <sys/socket.h>

#include "app/viewer/file_watch.h"
#include "app/viewer/preferences.h"
#include "app/worker/channel.h"
#include "app/worker/wire.h"
#include "tests/support/errors.h"
#include "tests/support/flags.h"
#include "tests/support/scratch.h"
#include "tests/support/waiting.h"

namespace spherelab::test {
namespace {

TEST(Wire, KeepsEveryBitOfAPixelAndEveryByteOfAName) {
  WorkerMessage sent{Reply{}, {7, "caf\xe9", ""}};
  sent.reply->probe = {{1, 2}, {std::bit_cast<float>(0xffc01234U), -0.0f, 1e-44f, 1}, {}};
  sent.reply->frame.emplace().settings =
      with_flags({}, "--hide=caf\xe9,7 --fov=0.1 --cell --slice=z");
  const auto got = from_wire<WorkerMessage>(to_wire(sent));
  using Bits = std::array<std::uint32_t, 4>;
  EXPECT_EQ(std::bit_cast<Bits>(got.reply->probe->reference),
            std::bit_cast<Bits>(sent.reply->probe->reference));
  EXPECT_EQ(got.reply->frame->settings, sent.reply->frame->settings);
  EXPECT_EQ(got.activity.long_task, "caf\xe9");
}

TEST(Channel, CarriesMessagesLargerThanItsSocketWithoutBlocking) {
  std::array<int, 2> ends{};
  ASSERT_EQ(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), 0);
  std::optional<Channel> sender(ends[0]);
  Channel receiver(ends[1]);
  const std::string large(3'000'000, 'x');
  sender->send(large);
  sender->send("");
  std::vector<std::string> received;
  repeat_until([&] {
    sender->receive(0);
    if (const auto message = receiver.receive(0)) received.push_back(*message);
    return received.size() == 2;
  });
  EXPECT_TRUE(received == (std::vector<std::string>{large, ""}));
  sender.reset();
  EXPECT_FALSE(receiver.receive(Channel::kForever));
  EXPECT_TRUE(receiver.is_closed());
}

TEST(FileWatch, ReportsAChangeOnceItHasSettled) {
  const Scratch scratch;
  const std::vector files{scratch.write("a", "1")};
  FileWatch watch;
  std::vector<bool> seen;
  for (const char* content : {"", "", "12", "123", "", ""}) {
    if (*content != 0) scratch.write("a", content);
    seen.push_back(watch.has_changed(files));
  }
  EXPECT_EQ(seen, (std::vector{false, false, false, false, true, false}));
}

TEST(Preferences, AreKeptAndDamageIsForgiven) {
  const Scratch scratch;
  const Preferences chosen{800, 600, {ViewMode::kSigned, 100}, 0.5f};
  write_preferences(scratch.path("new/viewer.json"), chosen);
  EXPECT_EQ(read_preferences(scratch.path("new/viewer.json")), chosen);
  for (const char* damage : {"", "[1]", R"({"width": 700, "overlay": 3})"}) {
    EXPECT_EQ(read_preferences(scratch.write("bad.json", damage)), Preferences{});
  }
}

}  // namespace
}  // namespace spherelab::test
