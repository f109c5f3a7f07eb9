#pragma once

#include "kernels/portability.h"

// Scrambled copies of Sobol's first two dimensions. In each, any aligned run of 2^m points has one
// in every dyadic rectangle of area 2^-m.
//
// Scrambling for each pixel costs a GPU too much, so it is done here, once: a linear scramble of
// the digits and of the order (Matousek, "On the L2-Discrepancy for Anchored Boxes", 1998). The
// scrambles were annealed to make the copies even jointly too, the earlier ones most of all.

namespace spherelab::kernel {

constexpr uint32 kSobolSequences = 19;
constexpr uint32 kSobolBits = 12;  ///< A sequence has 2^12 points.

/// The points are linear in the bits of their index, so two small tables give them all.
struct SobolTable {
  static constexpr uint32 kBits = kSobolBits / 2, kSize = 1U << kBits;

  uint32 points[kSobolSequences][2][kSize];  ///< By the low half of the index, and by the high.
};

SPHERELAB_FN constexpr SobolTable make_sobol_table() {
  // clang-format off
  constexpr uint32 kColumns[kSobolSequences][kSobolBits] = {
      {0xe8b28eef, 0xacdc6647, 0x9560d482, 0x1330c32a, 0x774bda78, 0x7b71b8db,
       0x90ca8807, 0xb143b385, 0x17dddb84, 0x79ae24d6, 0x7c7a2257, 0x8aa838b1},
      {0xcc78c84d, 0x88e344c1, 0x76926f20, 0x6f2bd922, 0x1517760e, 0x3ac5a331,
       0x34828b52, 0x6ac6e187, 0x77911fcf, 0xa227edf2, 0x26aace83, 0x84145d6c},
      {0xed388d70, 0xab2164cd, 0x9976d735, 0xf49e4db0, 0xe51f0fb0, 0xeafe6f2c,
       0x0b1e3cd8, 0x82006192, 0x0b88b14d, 0xd191f2e2, 0x58c1f586, 0x0c8e44f9},
      {0xa2f5be3a, 0xe5f85ea0, 0x3159860b, 0x6cb8a5d0, 0x84664bf8, 0xd17f31f6,
       0xee628de1, 0xb45e0481, 0x624b2110, 0x31116633, 0x7f032e09, 0x6a1605d7},
      {0x8068a817, 0x7051e187, 0x3fea8f11, 0x1f52d525, 0xe4953f59, 0x605878f4,
       0xc3220dd6, 0x4dd63015, 0xd275e5c5, 0x9ea34591, 0x3c6387c2, 0x8ddac786},
      {0xe8d3c8c3, 0x449e885d, 0xcb893731, 0xb11ae2e9, 0x6b5cb36b, 0xfd482e78,
       0xc03583c6, 0x3cc805f6, 0x48cb84cd, 0xa8464814, 0xd0eef2a1, 0x3e4d7793},
      {0x82d48248, 0x4104da06, 0x2aa4be21, 0x5c322ffa, 0x392ac028, 0xa3a161e5,
       0x8ecdbcb5, 0xce1c9cab, 0xf90c55ef, 0xb0fe47cf, 0x246851bd, 0x6a180f29},
      {0x81d7ce7d, 0x6fe7aed8, 0x56565e7b, 0x7ae625dc, 0x0a6bc41e, 0xb58d599a,
       0x4ac0e82d, 0x84df1030, 0x4115669a, 0x9fa9ab0f, 0x379e9ea2, 0x1b6230e5},
      {0xaaeb88e0, 0x4517ee34, 0x7eb05518, 0xfe8da258, 0xdc2b5d83, 0x7274355c,
       0xcb15c900, 0x2f995726, 0x06a0d87d, 0xbc90b244, 0x3b6188d7, 0x43372f27},
      {0x907d9197, 0xc9997229, 0x74065f6d, 0x63e98e67, 0xff7583a5, 0x51029439,
       0x310ea802, 0xe59c1501, 0xe4f75ffa, 0xbe0f7c51, 0x37c4e458, 0xecf08bf8},
      {0x828dc916, 0x45a29861, 0xaccb2b19, 0x512e3477, 0xcf9b92db, 0x423b0f24,
       0xe33c9ac3, 0x18cab2be, 0xa5728128, 0xd3d26586, 0xe8ddf1de, 0xd86ed826},
      {0xeff1882e, 0x448eee9d, 0xd5f63a1c, 0x1175c5e5, 0xf41ccded, 0x840af087,
       0x0c43d8e3, 0xf19fe457, 0x6c376092, 0xa349b1d8, 0xc97d5dc1, 0xdc605294},
      {0xc6f18ef8, 0x8b787646, 0x72594926, 0xea6fe17f, 0x1a6a58ad, 0x856b069a,
       0xaa97d353, 0xa6b6cbd4, 0x9cbd6a1c, 0xe94ea369, 0x1679f104, 0xae317ef5},
      {0xa5e49caf, 0x758fded4, 0x2859ad1e, 0x1e63f25e, 0x23513ca7, 0x33b78abd,
       0x8ac64721, 0xe0089035, 0xddb1c2a3, 0xf426d63c, 0xabac3713, 0x859a4830},
      {0xabe7a9fa, 0x407bebe1, 0x26ed9fe6, 0x1cc5c076, 0x4ddc4f69, 0x6e2130ff,
       0x0eee348c, 0xe21dce94, 0x2a8b5a6f, 0x64406e33, 0x13dd0aba, 0x3f1be031},
      {0xc5f5d6a4, 0xbb677663, 0x9e5c87ea, 0xac64ed72, 0x0f9edb65, 0xc1a27d09,
       0xbde023e3, 0x0e664824, 0xc4ea9395, 0x97d07f12, 0xde750ac1, 0xea32782a},
      {0x80f2c5aa, 0x47ed8d9e, 0xeae1b097, 0x1451a108, 0x1c0e6eda, 0xf2635c07,
       0x6444c9b8, 0x0b889293, 0x798cce7c, 0x7a0b1e16, 0x560a77c7, 0xe1d2bead},
      {0xecee8f2c, 0xaac164e3, 0x9973d48b, 0x6c719b45, 0xe4470f51, 0xfb632eee,
       0x5251f7b6, 0x6bb4b32a, 0xa9a256ae, 0xfead168a, 0xdf0c64be, 0xaa27c014},
      {0xc3e7b667, 0xa07963ab, 0xedfb23ef, 0x1647eaf7, 0xf5e87132, 0x49629c6b,
       0x526b566b, 0x1335d748, 0x5e6521b6, 0xfe66974f, 0x6ca2afa8, 0xe0847c38},
  };
  // clang-format on
  SobolTable table{};
  for (uint32 sequence = 0; sequence < kSobolSequences; ++sequence) {
    for (uint32 bit = 0; bit < kSobolBits; ++bit) {
      uint32* const points = table.points[sequence][bit / SobolTable::kBits];
      const uint32 known = 1U << bit % SobolTable::kBits;
      for (uint32 i = 0; i < known; ++i) points[known + i] = points[i] ^ kColumns[sequence][bit];
    }
  }
  return table;
}

SPHERELAB_TABLE SobolTable kSobolTable = make_sobol_table();

/// Point `index`, modulo 2^kSobolBits, with x in the high 16 bits and y in the low.
SPHERELAB_FN uint32 sobol_point(uint32 sequence, uint32 index) {
  const auto& halves = kSobolTable.points[sequence];
  return load(&halves[0][index % SobolTable::kSize]) ^
         load(&halves[1][index / SobolTable::kSize % SobolTable::kSize]);
}

}  // namespace spherelab::kernel
