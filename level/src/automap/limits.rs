//! How large the rules for one map may be.

/// Lines that name a file, in a list and all that it includes.
pub const MAX_FILES: usize = 1000;
/// Rules in all the rule maps.
pub const MAX_RULES: usize = 10_000;
/// Cells in all the rules, each counted once for every layer of its rule map.
pub const MAX_RULE_CELLS: usize = 1 << 23;
/// Cells along one side of the pattern that a rule looks for.
pub const MAX_PATTERN_SIDE: u32 = 64;
/// The `AutomappingRadius` that counts.
pub const MAX_RADIUS: u32 = 64;
