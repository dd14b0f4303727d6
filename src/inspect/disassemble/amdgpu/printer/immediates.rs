//! Immediates that have fields of their own.

use super::{Printer, nth};

impl Printer<'_> {
    /// `s_waitcnt`. A counter at its maximum is not waited for.
    pub fn counters(&mut self) {
        let vector = self.field(0, 4) | self.field(14, 2) << 4;
        let (export, scalar) = (self.field(4, 3), self.field(8, 4));
        let waits_for_none = (vector, export, scalar) == (63, 7, 15);
        let mut counter = |name, count, maximum| {
            if count != maximum || waits_for_none {
                self.text(name).decimal(count).text(")");
            }
        };
        counter(" vmcnt(", vector, 63);
        counter(" expcnt(", export, 7);
        counter(" lgkmcnt(", scalar, 15);
    }

    pub fn hardware_register(&mut self) {
        const NAMES: &str = "- MODE STATUS TRAPSTS HW_ID GPR_ALLOC LDS_ALLOC IB_STS - - - - - - - \
                             SH_MEM_BASES TBA_LO TBA_HI TMA_LO TMA_HI";
        let (id, offset, width) = (self.field(0, 6), self.field(6, 5), self.field(11, 5) + 1);
        self.next().text("hwreg(");
        match nth(NAMES, id) {
            Some(name) => self.text("HW_REG_").text(name),
            None => self.decimal(id),
        };
        if (offset, width) != (0, 32) {
            self.text(", ").decimal(offset).text(", ").decimal(width);
        }
        self.text(")");
    }

    pub fn message(&mut self) {
        let (id, operation, stream) = (self.field(0, 4), self.field(4, 3), self.field(8, 2));
        self.next();
        if let Some(names) = message_names(id, operation, stream) {
            write!(self, "sendmsg({names})");
        } else if self.bit(7) || self.field(10, 6) != 0 {
            self.decimal(self.field(0, 16));
        } else {
            write!(self, "sendmsg({id}, {operation}, {stream})");
        }
    }

    pub fn index_mode(&mut self, mode: u32) {
        if mode > 15 {
            self.next().hex(mode);
            return;
        }
        let set = (0..4).filter(|bit| mode >> bit & 1 != 0);
        let names: Vec<_> = set.filter_map(|bit| nth("SRC0 SRC1 SRC2 DST", bit)).collect();
        self.next().text("gpr_idx(").text(names.join(",")).text(")");
    }

    /// The lane of its group of four that each lane reads, from the byte at bit `low`.
    pub fn quad_lanes(&mut self, low: u32) -> &mut Self {
        let [a, b, c, d] = [0, 2, 4, 6].map(|at| b'0' + self.field(low + at, 2) as u8);
        self.text([a, b',', b, b',', c, b',', d])
    }

    /// The offset of `ds_swizzle_b32`.
    pub fn swizzle(&mut self) {
        let pattern = self.field(0, 16);
        let [and, or, xor] = [0, 5, 10].map(|low| self.field(low, 5));
        if matches!(pattern, 0 | 0x8100..0xc000) {
            self.nonzero(" offset:", pattern);
            return;
        }
        self.text(" offset:swizzle(");
        let group = 32 - and;
        match pattern {
            0xe000.. => self.text("FFT,").decimal(and),
            0xc000.. => self.text("ROTATE,").decimal(xor & 1).text(",").decimal(or),
            0x8000.. => self.text("QUAD_PERM,").quad_lanes(0),
            _ if (and, or) == (31, 0) && xor.is_power_of_two() => self.text("SWAP,").decimal(xor),
            _ if (and, or) == (31, 0) && xor > 0 && (xor + 1).is_power_of_two() => {
                self.text("REVERSE,").decimal(xor + 1)
            }
            _ if group > 1 && group.is_power_of_two() && or < group && xor == 0 => {
                self.text("BROADCAST,").decimal(group).text(",").decimal(or)
            }
            _ => {
                // Each bit of the lane's number is cleared, inverted, preserved or set.
                let (from_clear, from_set) = (or ^ xor, (and | or) ^ xor);
                let fate = |bit: u32| (from_clear >> bit & 1) | (from_set >> bit & 1) << 1;
                let letters = [4, 3, 2, 1, 0].map(|bit| b"0ip1"[fate(bit) as usize]);
                self.text("BITMASK_PERM,\"").text(letters).text("\"")
            }
        }
        .text(")");
    }
}

fn message_names(id: u32, operation: u32, stream: u32) -> Option<String> {
    const MESSAGES: &str = "- INTERRUPT GS GS_DONE SAVEWAVE STALL_WAVE_GEN HALT_WAVES \
                            ORDERED_PS_DONE EARLY_PRIM_DEALLOC GS_ALLOC_REQ GET_DOORBELL - - - - SYSMSG";
    let rest = match (id, operation, stream) {
        (2 | 3, 1.., _) => format!(", GS_OP_{}, {stream}", nth("- CUT EMIT EMIT_CUT", operation)?),
        (3, 0, 0) => ", GS_OP_NOP".into(),
        (15, _, 0) => {
            format!(", SYSMSG_OP_{}", nth("- ECC_ERR_INTERRUPT REG_RD - TTRACE_PC", operation)?)
        }
        (1 | 4.., 0, 0) => String::new(),
        _ => return None,
    };
    Some(format!("MSG_{}{rest}", nth(MESSAGES, id)?))
}
