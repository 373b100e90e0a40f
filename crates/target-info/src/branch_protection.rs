//! Arm's protection of returns and indirect branches, which AArch64 and the M profile share.

use crate::{Error, ErrorKind};

/// Which functions sign their return address.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum SignedReturns {
    /// None of them.
    #[default]
    None,
    /// Those that save it on the stack.
    NonLeaf,
    /// Every function.
    All,
}

impl SignedReturns {
    /// The spelling of `-msign-return-address`.
    pub fn name(self) -> &'static str {
        match self {
            SignedReturns::None => "none",
            SignedReturns::NonLeaf => "non-leaf",
            SignedReturns::All => "all",
        }
    }

    /// Reads that spelling.
    pub fn parse(name: &str) -> Result<SignedReturns, Error> {
        let known = [Self::None, Self::NonLeaf, Self::All].into_iter().find(|scope| scope.name() == name);
        known.ok_or_else(|| {
            let message = format!("`{name}` does not say which functions sign their return address");
            Error::new(ErrorKind::InvalidValue, message).with_help("the choices are none, non-leaf and all")
        })
    }
}

/// What `-mbranch-protection` asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BranchProtection {
    /// Which functions sign their return address.
    pub returns: SignedReturns,
    /// Whether they sign it with key B and not key A.
    pub b_key: bool,
    /// Whether the program counter is part of the signature.
    pub with_pc: bool,
    /// Whether the targets of indirect branches are marked.
    pub bti: bool,
    /// Whether the guarded control stack is in use.
    pub gcs: bool,
}

impl BranchProtection {
    /// Reads a value such as `pac-ret+leaf+bti`. `standard` includes `pc` if the target has `pauth-lr`.
    pub fn parse(text: &str, has_pauth_lr: bool) -> Result<BranchProtection, Error> {
        let mut protection = BranchProtection::default();
        match text {
            "none" => return Ok(protection),
            "standard" => {
                let returns = SignedReturns::NonLeaf;
                return Ok(BranchProtection { returns, b_key: false, with_pc: has_pauth_lr, bti: true, gcs: true });
            }
            _ => {}
        }
        let mut refines_pac_ret = false;
        for part in text.split('+').map(str::trim_ascii) {
            match part {
                "bti" => (protection.bti, refines_pac_ret) = (true, false),
                "gcs" => (protection.gcs, refines_pac_ret) = (true, false),
                "pac-ret" => (protection.returns, refines_pac_ret) = (SignedReturns::NonLeaf, true),
                "leaf" if refines_pac_ret => protection.returns = SignedReturns::All,
                "b-key" if refines_pac_ret => protection.b_key = true,
                "pc" if refines_pac_ret => protection.with_pc = true,
                _ => {
                    let error = Error::new(ErrorKind::InvalidValue, format!("`{part}` is no branch protection here"));
                    return Err(error.with_help(
                        "write `none`, `standard`, or any of `bti`, `gcs` and `pac-ret[+leaf][+b-key][+pc]` joined by `+`",
                    ));
                }
            }
        }
        Ok(protection)
    }

    /// The value of `__ARM_FEATURE_PAC_DEFAULT` on AArch64, if return addresses are signed.
    pub fn pac_default(&self) -> Option<u8> {
        let bits = [!self.b_key, self.b_key, self.returns == SignedReturns::All, self.with_pc];
        (self.returns != SignedReturns::None).then(|| bits.iter().rev().fold(0, |mask, &bit| mask << 1 | u8::from(bit)))
    }
}
