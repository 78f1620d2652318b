void _Z8builtinscatlydz(void);
extern int _ZN5outer5Inner5countE;
void _ZNK5outer5Inner3getERKS0_PS1_(void);
void _ZN5outer5InnerixEi(void);
void _Z8compoundPFiiERA3_iMN5outer5InnerEiDn(void);
void _Z6scaledIsLin2EET_S0_(void);
void _Z7countedIJiRbEEiDpOT_(void);

const void *const by_name[] = {
    &_Z8builtinscatlydz,
    &_ZN5outer5Inner5countE,
    &_ZNK5outer5Inner3getERKS0_PS1_,
    &_ZN5outer5InnerixEi,
    &_Z8compoundPFiiERA3_iMN5outer5InnerEiDn,
    &_Z6scaledIsLin2EET_S0_,
    &_Z7countedIJiRbEEiDpOT_,
};
