//! The bounds of ids and sizes: those that the dialect sets, that the op states, and that follow
//! from the launch or the function around it. A run that breaks one is undefined.

use regionflow_framework::{Bounds, Int, Meaning, Program};

use crate::define::OpDef;
use crate::dialects::shared::constant_int;
use crate::{Module, Op};

pub(super) const MAX_SIZE: u64 = u32::MAX as u64;
const MAX_SUBGROUP_SIZE: u64 = 128;

/// What an op counts, or gives a position in.
#[derive(Clone, Copy)]
enum Extent {
    /// Threads in a block.
    Block,
    /// Blocks in the grid.
    Grid,
    /// Blocks in a cluster. The dialect's limit of 8 is not used, as devices allow more.
    Cluster,
    /// Threads in the grid.
    Global,
    /// Something of which only this limit is known.
    AtMost(u64),
}

const IDS: [(&str, Extent); 7] = [
    ("thread_id", Extent::Block),
    ("block_id", Extent::Grid),
    ("cluster_block_id", Extent::Cluster),
    ("global_id", Extent::Global),
    ("cluster_id", Extent::AtMost(MAX_SIZE)),
    ("subgroup_id", Extent::AtMost(MAX_SIZE)),
    ("lane_id", Extent::AtMost(MAX_SUBGROUP_SIZE)),
];

const SIZES: [(&str, Extent); 6] = [
    ("block_dim", Extent::Block),
    ("grid_dim", Extent::Grid),
    ("cluster_dim_blocks", Extent::Cluster),
    ("cluster_dim", Extent::AtMost(MAX_SIZE)),
    ("num_subgroups", Extent::AtMost(MAX_SIZE)),
    ("subgroup_size", Extent::AtMost(MAX_SUBGROUP_SIZE)),
];

pub(super) fn ops() -> impl Iterator<Item = OpDef> {
    let ids = IDS.map(|(name, extent)| bounded(name, move |m, op| (0, extent.greatest(m, op) - 1)));
    let sizes = SIZES.map(|(name, extent)| {
        bounded(name, move |m, op| {
            let greatest = extent.greatest(m, op);
            (extent.exact(m, op).unwrap_or(1).min(greatest), greatest)
        })
    });
    ids.into_iter().chain(sizes)
}

fn bounded(
    name: &str,
    bounds: impl Fn(&Module, Op) -> (u64, u64) + Send + Sync + 'static,
) -> OpDef {
    OpDef::loose(format!("gpu.{name}")).meaning(move |module, op, result| {
        let (least, greatest) = bounds(module, op);
        let width = Program::value_type(module, module.results(op)[result]).width();
        match width.filter(|&width| width > greatest.checked_ilog2().unwrap_or(0)) {
            Some(width) => {
                let [umin, umax] = [least, greatest].map(|bound| Int::from_u64(width, bound));
                match umax.is_negative() {
                    true => Bounds { umin, umax, ..Bounds::full(width) }.into(),
                    false => Bounds::signed(umin, umax).into(),
                }
            }
            None => Meaning::Unknown,
        }
    })
}

impl Extent {
    /// The most that it can be at `op`, which is at least one.
    fn greatest(self, module: &Module, op: Op) -> u64 {
        let or_limit = |extent: Self| extent.exact(module, op).unwrap_or(MAX_SIZE);
        let implied = match self {
            Self::Global => or_limit(Self::Block) * or_limit(Self::Grid),
            Self::AtMost(limit) => limit,
            _ => or_limit(self),
        };
        let stated = module.attr(op, "upper_bound").and_then(|bound| module.as_i64(bound));
        match stated.and_then(|bound| u64::try_from(bound).ok()).filter(|&bound| bound > 0) {
            // The limit on subgroups is only a default.
            Some(stated) if matches!(self, Self::AtMost(_)) => stated,
            Some(stated) => stated.min(implied),
            None => implied.min(i64::MAX as u64),
        }
    }

    /// Its size along the dimension of `op`, if the nearest launch or function fixes that.
    fn exact(self, module: &Module, op: Op) -> Option<u64> {
        // A launch's groups of operands are found by position: a user's description may rename them.
        let (word, first_group) = match self {
            Self::Grid => ("grid", 1),
            Self::Block => ("block", 4),
            Self::Cluster => ("cluster", 7),
            Self::Global | Self::AtMost(_) => return None,
        };
        let dimension = module.as_opaque(module.attr(op, "dimension")?)?.body()?;
        let axis = ["x", "y", "z"].iter().position(|each| dimension.ends_with(each))?;
        let is_scope = |&outer: &Op| {
            module.op_name(outer) == "gpu.launch" || module.attr(outer, "function_type").is_some()
        };
        let scope = module.ancestors(op).find(is_scope)?;
        let size = match module.op_name(scope) {
            "gpu.launch" => {
                let position = module.operand_segment(scope, first_group + axis)?.next()?;
                constant_int(module, module.operands(scope)[position])?.to_i64()?
            }
            name => {
                let prefix = if name == "gpu.func" { "" } else { "gpu." };
                let sizes = module.attr(scope, &format!("{prefix}known_{word}_size"))?;
                *module.as_int_array(sizes)?.get(axis)?
            }
        };
        u64::try_from(size).ok().filter(|size| (1..=MAX_SIZE).contains(size))
    }
}
