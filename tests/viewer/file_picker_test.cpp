#include "backends/compile/variant.h"
#include "tests/support/scratch.h"
#include "tests/viewer/scripted_model.h"

namespace spherelab::test {
namespace {

namespace fs = std::filesystem;

class ChoosingAFile : public Model {
 protected:
  void SetUp() override {
    for (const char* name : {"run10.xyz", "run9.xyz.gz", "Scene.toml", "notes.docx", ".hidden.xyz"})
      scratch.write(name, "");
    create_directory(scratch.folder() / "sub");
    scratch.write("sub/a:b,c.cu", "");
    scratch.write("sub/k.toml", "");
    model = ViewerModel({.scene = {"a.toml"},
                         .overrides = {},
                         .variants = {"cpu"},
                         .look = {},
                         .exit_after = {},
                         .working_folder = scratch.folder()});
    start();
  }

  void pick(const Event& event) {
    for (const ViewerCommand& command : model.update(event)) {
      if (const auto* list = std::get_if<command::ListFolder>(&command))
        pick(event::FolderListed{
            std::make_shared<FolderListing>(list_folder(list->folder, list->kind))});
    }
  }

  void enter(const std::string& text) {
    pick(event::PickerTyped{text});
    pick(event::PickerAccepted{});
    settle();
  }

  Texts rows() const {
    Texts names;
    for (std::size_t i = 0; i < state().picker->row_count(); ++i)
      names.push_back(state().picker->row(i).name);
    return names;
  }

  Scratch scratch;
};

TEST_F(ChoosingAFile, ListsWhatSuitsAndNarrowsAsTheUserTypes) {
  pick(event::PickerOpened{FileKind::kScene});
  EXPECT_EQ(rows(), (Texts{"..", "sub", "run9.xyz.gz", "run10.xyz", "Scene.toml"}));
  pick(event::PickerTyped{"sce"});
  EXPECT_EQ(rows(), Texts{"Scene.toml"});
  pick(event::PickerTyped{".h"});
  EXPECT_EQ(rows(), Texts{".hidden.xyz"});
  pick(event::PickerTyped{"notes.docx"});
  EXPECT_EQ(rows(), Texts{"notes.docx"});
  pick(event::PickerTyped{"sub/"});
  EXPECT_EQ(rows(), (Texts{"..", "k.toml"}));
  pick(event::PickerWidened{true});
  EXPECT_EQ(rows().size(), 3);
}

TEST_F(ChoosingAFile, WalksFoldersWithTheKeysAndRemembersTheLast) {
  pick(event::PickerOpened{FileKind::kScene});
  enter("sub/");
  enter("..");
  EXPECT_EQ(state().picker->folder(), scratch.folder());
  for (const int rows : {1, 100}) {
    pick(event::PickerMoved{rows});
    pick(event::PickerAccepted{});
  }
  settle();
  EXPECT_FALSE(state().picker);
  EXPECT_EQ(request.source.names, Texts{"sub/k.toml"});
  pick(event::PickerOpened{FileKind::kScene});
  EXPECT_EQ(state().picker->folder(), scratch.folder() / "sub");
  enter("../run*.xyz");
  EXPECT_EQ(request.source.names, Texts{"run*.xyz"});
}

TEST_F(ChoosingAFile, SaysWhyAFolderCannotBeListed) {
  fs::create_symlink("loop", scratch.path("loop"));
  pick(event::PickerOpened{FileKind::kScene});
  for (const char* folder : {"gone/", "Scene.toml/", "loop/"}) {
    pick(event::PickerTyped{folder});
    EXPECT_NE(state().picker->error(), "") << folder;
    EXPECT_EQ(rows(), Texts{".."});
  }
}

TEST_F(ChoosingAFile, AKernelBecomesAVariantWhichThenTakesItsLaunchFile) {
  pick(event::PickerOpened{FileKind::kKernel});
  enter("sub/a:");
  EXPECT_EQ(parse_variant(wanted_names().at(1)).options.user.kernel, "sub/a:b,c.cu");
  tell(event::LookChanged{});
  wait(0.01);
  Reply reply = usual_reply(4, 2);
  reply.variants[1].failure = ExitCode::kBuildFailed;
  tell(reply);
  pick(event::PickerOpened{FileKind::kLaunch});
  enter("k");
  ASSERT_EQ(state().variants.rows().size(), 2);
  const UserCode code = parse_variant(wanted_names().at(1)).options.user;
  EXPECT_EQ((Texts{code.kernel, code.launch}), (Texts{"sub/a:b,c.cu", "sub/k.toml"}));
}

TEST(FilePicker, EnterWaitsForTheRightListingAndKeepsANamesBytes) {
  const Scratch scratch;
  scratch.write("caf\xe9\n.xyz", "");
  FilePicker picker(FileKind::kScene, "/");
  picker.type(scratch.path("caf"));
  picker.accept();
  for (const fs::path& folder : {fs::path("/"), scratch.folder()}) {
    EXPECT_FALSE(picker.choice());
    picker.take(std::make_shared<FolderListing>(list_folder(folder, FileKind::kScene)));
  }
  EXPECT_EQ(picker.choice(), scratch.folder() / "caf\xe9\n.xyz");
}

}  // namespace
}  // namespace spherelab::test
